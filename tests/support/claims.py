"""A table of bookings, and comments on it that are true, false or merely loose."""

SCHEMA = "yard.core"
BOOKINGS = f"{SCHEMA}.bookings"


def tables(numbers):
    """Databricks SQL for each table. `numbers(n)` gives a source whose `n` counts from 0."""
    return {
        "guests": f"SELECT n AS guest_id, concat('G', n) AS code, 9 AS cap FROM {numbers(20)}",
        "rooms": f"SELECT n AS id FROM {numbers(5)}",
        "bookings": f"""SELECT n AS booking_id, n % 20 AS guest_id, n % 9 AS room_id,
            CAST(floor(n / 20) AS INT) AS visit,
            CASE n % 3 WHEN 0 THEN 'open' WHEN 1 THEN 'paid' ELSE 'void' END AS state,
            n % 4 + 1 AS tier, n % 7 + 1 AS nights, CAST(n + 0.25 AS DECIMAL(9, 2)) AS night_price,
            CAST((n % 7 + 1) * (n + 0.25) AS DECIMAL(12, 2)) AS total,
            CAST(n - 10 AS DOUBLE) / 4 AS balance,
            CAST(date_add(DATE '2019-12-01', CAST(n AS INT)) AS DATE) AS start_date,
            CAST(date_add(DATE '2019-12-01', CAST(n + n % 7 + 1 AS INT)) AS DATE) AS end_date,
            CASE WHEN n % 25 > 0 THEN TIMESTAMP '2020-05-01 10:30:00' END AS paid_at,
            CASE n % 2 WHEN 0 THEN 'NOR' ELSE 'PER' END AS country, n % 2 = 0 AS is_direct,
            concat('g', n, '@example.org') AS email, CAST(1000 + n AS STRING) AS extension,
            concat('BK-', 10000 + n) AS reference, '31/01/2020' AS signed,
            'Ab' AS first_name, 'Cd' AS last_name, array(n) AS extras,
            CAST(n * 500 + 0.25 AS DECIMAL(10, 2)) AS deposit,
            concat('1', n % 10, ':30') AS desk_from, '15:00' AS desk_till
            FROM {numbers(100)}""",
    }


def _cases(text):
    """A line is `column: comment | comment`; the table's own have no column."""
    lines = (line.partition(":") for line in text.strip().splitlines())
    return [(name or None, said.strip()) for name, _, rest in lines for said in rest.split(" | ")]


FALSE = _cases("""
:Stays. Refunds are logged in booking_refunds. | Stays; extras are kept in the Minibar table.
total:Compared with guests.credit_limit at checkout. | Shown beside cityTax.
paid_at:Pflichtfeld. | Nunca es nulo. | Toujours renseigné. | Mandatory time of payment.
guest_id:Kommt nur einmal vor. | Senza duplicati. | No two bookings go by the same one.
room_id:Looks up rooms.id. | As listed in the rooms table.
state:Nur 'open' oder 'paid'. | There are only two states. | A hex code.
state:Example values include 10:30, 11:45 and 12:00.
country:Spelled out in full.
tier:Entre 1 y 3. | Identical to nights on every row. | In multiples of 2.
balance:Booked as a negative amount. | Rounded to full euros.
start_date:The data begins with 2020.
:One row per guest. | One row for each guest and tier. | Each row represents a unique room.
:Bookings. Each guest appears only once.
:All bookings; `paid_at` is never null. | Joins to `invoices.ref`. | Grain: guest_id + state.
guest_id:No two rows share a value. | Who booked. Values are unique. | Unique per booking.
guest_id:Unique identifier for each booking. | The guest; contains no duplicates. | Guest (unique).
guest_id:Primary key of the bookings table. | Uniquely identifies each record in the table.
guest_id:Joins to `invoices.ref`. | Foreign key to guests.passport. | References the members table.
guest_id:Foreign key to rooms.id. | Who booked. Every value exists in `rooms`.
room_id:References the id column of the rooms table. | FK to rooms(id). | Links to the rooms table.
paid_at:Always populated. | When it was paid; never null. | Payment time (required).
paid_at:Time of payment, with no missing values. | This field is mandatory. | Cannot be null.
paid_at:Populated for every row. | Always null. | Payment time. Every booking has one.
paid_at:Payment date with no time component. | It is always set. | Payment time, NOT NULL.
end_date:Null for bookings that are still open. | Always before start_date. | Never after 2019.
end_date:Check-out day, on or before the start date. | Always in the future.
start_date:Dates range from 2020-01-01 to 2020-12-31. | Arrival day, from 2020 onwards.
start_date:Never earlier than end_date. | No dates before March 2020. | All dates fall in 2020.
start_date:Always a Monday. | Always the first day of the month.
balance:Never zero. | Negative values do not occur.
tier:Score out of 3. | Never more than three.
state:One of 'open' or 'paid'. | Either open or paid. | Booking state (open/paid).
state:Possible values are "open", "paid" and "held". | State: open or paid. | Always 'open'.
state:Allowed values: OPEN, PAID. | Stored in upper case. | Has two distinct values.
state:Can be 'open' or 'paid', depending on payment. | Stored as an integer. | A UUID.
state:Takes one of two values: open, paid. | O = open, P = paid, V = void.
tier:1 = basic, 2 = plus, 3 = gold. | Tier: 1 (basic), 2 (plus) or 3 (gold). | Boolean flag.
tier:Tier from 1 to 3. | Loyalty tier (0-3). | On a scale of 1 to 3. | Never exceeds 3.
tier:Tier, at most 3. | 1 if a member, 0 otherwise. | Values range between 2 and 4.
balance:Always positive. | What is owed; never negative. | A non-negative amount. | A whole number.
balance:Expressed as a fraction. | Must be greater than zero. | Owed, in whole dollars.
balance:Rounded to one decimal place. | Stored as text. | Amount owed (>= 0).
total:nights + night_price | Calculated as tier × night_price. | Equals night_price minus balance.
total:The sum of night_price and balance. | Total (tier * price). | Never exceeds night_price.
total:Computed by multiplying tier by night price. | Derived from `tax_rate` and nights.
tier:Number of days between start_date and end_date.
country:Two-letter ISO country code. | ISO 3166-1 alpha-2 code. | Lowercase country code.
reference:Always starts with 'RS-'. | Exactly 6 characters. | Digits only. | An 8-digit number.
signed:Day of signing, in YYYY-MM-DD format. | Formatted as MM/DD/YYYY. | An ISO 8601 date.
extension:E-mail address of the guest. | A valid URL. | The guest's full name.
email:Internal telephone extension. | Phone number of the guest. | Date the guest signed up.
first_name:Last name of the guest. | The guest's surname.
start_date:Price of one night. | This column stores the name of the hotel.
night_price:Date when the booking was made. | Indicates whether breakfast is included.
:Stays, at most one for each guest. | Stays; no more than one per room. | Read the checkedIn column.
:Stays, with the guest and the `discount` granted. | Stays, with the tax in CITY_TAX.
paid_at:Mandatory reference to the payment's time. | Payment time, which is required.
paid_at:Payment time in microseconds since the Unix epoch. | Payment time, in epoch millis.
end_date:Day of leaving, which precedes start_date. | Last day, which comes before the start date.
night_price:Nightly rate, which exceeds total. | Suggested rate, computed as nights * 3.
balance:Sum owed, which is at least zero.
start_date:Arrival. It contains only stays begun after 2020. | Arrival, as text in MM/DD/YYYY form.
state:Allowed values: Open, Paid, On Hold. | Stage of the stay, confined to open, paid and held.
state:Progress on a scale of 1 to 3. | The stage, as an XML fragment.
country:Home nation, unique across all reservations.
first_name:The guest's first name, in upper case.
reference:Sequential integer that numbers the stay. | An auto-generated integer.
deposit:The date on which the stay was secured.
guest_id:Who booked; see the patrons table.
paid_at:Payment time. Blanks are not permitted. | Payment time; no booking lacks it.
paid_at:Payment time, invariably filled in. | Nulls: none. | Payment time. Not optional.
guest_id:Values never recur. | Each guest makes at most one booking. | Serves as a natural key.
:Bookings, 1 row/guest. | Stays at the guest grain. | Rows are unique per room_id.
night_price:Prices start at $5. | No booking costs more than 50. | Rate (min 1, max 20).
start_date:No bookings predate 2020. | Data ends in 2019.
end_date:Always exactly two days after the start date. | Set to start_date + 7 days.
total:Twice the night_price. | Equal to 60% of deposit.
state:'open' and 'paid' are the only values. | Stage, chosen from open and paid.
tier:Only the codes 1, 2 and 3 are used.
reference:Fixed length of 6. | SHA-256 hash of the booking.
visit:'Y' for a return and 'N' for a first stay.
room_id:Foreign key to guests.guest_id. | The room, joining to guests.guest_id.
:Stays, one row per guest because nobody returns. | Eine Zeile pro guest_id.
guest_id:In a one-to-one relationship with bookings. | Default payer, distinct for each reservation.
guest_id:A number that is unique across the whole table. | No guest is on more than one booking.
total:Never more than the cap of the parent guest. | Always equals guests.cap.
desk_from:Always earlier than desk_till. | Between 09:00 and 17:00. | Always on the hour.
start_date:All bookings start in 2019. | Covers January through June 2020.
start_date:Arrival; every booking was in the first quarter of 2020. | Anreise, nie vor 2020.
country:Home nation, which is NOR for all bookings. | Allowed values are AS, NOR and IS.
country:Zweistelliger Code. | Every booking has the same country.
reference:Stored without dashes. | In the form RS-12345. | Starts with https://.
extension:Ten-digit number including the area code. | Name of the city.
balance:Final sum as an integer. | Offset (-1 to 1). | Saldo in ganzen Euro.
nights:No stay has more than 5. | Nächte, höchstens 5. | Zero-based. | Letter grade of the stay.
end_date:Always within 3 days of start_date. | A week after start_date. | With the time of day.
country:In title case.
tier:Class, one of three. | Tier: 1 basic, 2 silver, 3 gold. | Grade, 3 at the most.
email:Address on the example.com domain.
deposit:Latitude of the hotel. | In the 1000 to 9999 block.
""")

CONFIRMED = _cases("""
:One row per booking. | One row for each guest and visit. | Covers stays, one row per booking_id.
booking_id:Unique identifier for each booking. | Primary key. | Never null and never negative.
guest_id:Foreign key to guests.guest_id. | References the guests table. | Unique within each visit.
paid_at:Null for bookings not yet paid. | Never in the future.
state:One of 'open', 'paid' or 'void'. | Possible values being 'void', 'paid', or 'open'.
state:Either Open, Paid or Void. | Lower case.
tier:1 = basic, 2 = plus, 3 = gold, 4 = top. | From 1 to 4. | A positive whole number.
is_direct:1 = booked here, 0 = through an agent. | Boolean flag. | Either 'Y' or 'N'.
total:nights × price | Calculated as nights times night_price. | Rounded to 2 decimal places.
nights:Number of days between start_date and end_date. | end_date - start_date
end_date:Always after start_date. | Between 2019 and 2020.
country:Three-letter ISO code, in upper case. | ISO 3166 alpha-3.
reference:Starts with 'BK-'. | At most 8 characters.
signed:In DD/MM/YYYY format.
email:A valid e-mail address.
state:Stage, with values being 'open' (new), 'paid', and 'void' (called off).
end_date:Day of leaving, which follows start_date.
extension:Four-digit extension, stored as text.
end_date:Never more than one week after start_date. | At least 1 day after start_date.
nights:Never more than the cap of the parent guest.
desk_from:Between 10:00 and 20:00.
""")

FAIR = _cases("""
:Loaded by the nightly_stays job. | Stays in the hotel_sales database. | Was named stay_facts.
state:It is on_hold until the desk confirms. | Stage, such as no_show.
paid_at:Kein Pflichtfeld. | No es obligatorio. | Pas toujours renseigné.
guest_id:Each booking belongs to one guest. | Nicht eindeutig.
nights:Length, one to two weeks, expressed in days.
balance:What is owed; credit is shown as a negative amount.
start_date:Arrival; online sales begin in 2020.
last_name:Family name, with particles kept in lower case.
:Each row represents a guest's stay. | One row per guest per stay. | One row per guest in each year.
guest_id:Unique identifier for guests. | A unique identifier for each guest. | Not unique.
guest_id:Primary key of the guests table. | Part of the primary key. | Usually unique.
guest_id:Unique identifier of the guest who made the booking. | Unique for each guest.
guest_id:Refers to the guest. | Joins to the parent table. | Values are not necessarily unique.
guest_id:References `crm_people.id` in the upstream system. | See example.com for more.
paid_at:Never null for paid bookings. | Always populated once the guest has paid. | May be null.
paid_at:Not always populated. | Almost always present. | If paid, it is never null.
paid_at:Required for refunds. | Always set, except for vouchers. | Not null when state is 'paid'.
end_date:Null if unknown. | Day of leaving, in YYYY-MM-DD format. | Date the guest is required.
state:Such as 'open' or 'paid'. | State (e.g., open, paid). | Typically 'open' or 'paid'.
state:Values include 'open' and 'paid'. | One of 'open', 'paid', etc. | Stage (sales or service).
state:Whether it is open, paid or cancelled by the guest. | Defaults to 'open'.
tier:1 = lowest, 4 = highest. | Usually from 1 to 3. | Either basic or premium. | 1 = basic.
tier:Tier, e.g. 1 = basic, 2 = plus. | Values above 3 mean a suite. | 1-2 are standard.
nights:Number of nights with guests aged 18 to 24. | Nights booked between 2010 and 2012.
nights:Count of stays of at least 30 days. | Number of positive reviews.
balance:Positive values are debts, negative values credits. | Can be negative. | Typically positive.
balance:Balance before total. | Not always positive. | Positive if the guest owes money.
total:Roughly tier × night_price. | Cost of nights and/or extras. | Price per night times guests.
reference:A prefix followed by 5 digits. | Last 4 digits are a counter. | Unique booking reference.
country:Country name or code. | Country of the guest.
first_name:Given name of the guest. | Name by which the guest is called.
start_date:Date on which the stay begins. | Check-in date.
:Stays, with those in ON_HOLD status. | Stays, with the `night_price` charged.
:Stays, with the `price` agreed. | Stays. Read the fullName column of the guests table.
is_direct:Marks the main stay, at most one per guest.
guest_id:Globally unique ID of the guest. | Unique across all guests. | See the guests table.
paid_at:Required time of payment.
nights:Nights in a stay which exceeds tier.
start_date:Arrival, as a string in YYYY-MM-DD format. | Arrival, shown in DD/MM/YYYY format.
paid_at:Null, not blank, until paid. | Time recorded for each booking. | Not all bookings have one.
guest_id:Never shared between guests. | Each booking has exactly one guest.
nights:Length of stay. Long stays (5 or more) are cheaper. | Nights. Low season: under 3.
state:Stage. Most are 'open'; a few are 'paid' or 'held'.
email:Contact address for reminders.
desk_from:Later than desk_till for overnight stays.
tier:Rank taking the values 1, 2, 3 or 4. | Code 1, 2, 3 or 4. | Defaults to 1.
country:Home nation; NOR for all Norwegians.
extras:Always positive. | One of 'a' or 'b'. | Values are unique.
""")
