# Types for any business. Each uri is the nearest class of schema.org, which may be a broader one.
ontology:
  entities:
    definitions:
      Person:
        description: Somebody, in no more particular role
        uri: https://schema.org/Person
        keywords: [person, individual, contact, author, actor, artist, player, driver, student,
          passenger, guest, director, writer, composer, musician, singer, athlete, coach, referee,
          umpire, captain, pilot, owner, resident, citizen, voter, candidate, applicant, dependent,
          child, parent, guardian, spouse, donor, volunteer, speaker, attendee, participant,
          visitor, lead, prospect, alumnus, pupil, learner, beneficiary, claimant, policy_holder,
          tenant, landlord, character, human, inmate, victim, suspect, politician, legislator,
          researcher, scientist, reviewer, editor, rider, traveler, traveller, host]
        typical_attributes: [first_name, last_name, full_name, middle_name, given_name, surname,
          forename, fname, lname, birth_date, date_of_birth, dob, birth_year, gender, sex,
          nationality, email, marital_status]
      Customer:
        description: Somebody who buys, or a company that does
        uri: https://schema.org/Person
        keywords: [customer, cust, client, buyer, shopper, consumer, subscriber, patron, member,
          borrower, cardholder, account_holder]
        typical_attributes: [customer_name, first_name, last_name, email, credit_limit, segment,
          loyalty, contact_name, phone]
      Employee:
        description: Somebody who works for the organization
        uri: https://schema.org/Person
        parent: Person
        keywords: [employee, emp, staff, worker, personnel, salesperson, sales_person, salesman,
          sales_rep, representative, agent, manager, clerk, technician, engineer, teacher,
          instructor, professor, lecturer, faculty, officer, cashier, contractor, adjuster,
          underwriter, mechanic, tutor, operator]
        typical_attributes: [hire_date, job_title, salary, reports_to, manager_id, commission,
          first_name, last_name, termination_date]
      User:
        description: Somebody's account in a system
        uri: https://schema.org/Person
        parent: Person
        keywords: [user, user_account, login_account, profile, signup, admin, administrator]
        typical_attributes: [username, user_name, password, last_login, display_name, email, avatar,
          screen_name, reputation]
      Organization:
        description: A company, institution or other body
        uri: https://schema.org/Organization
        keywords: [organization, organisation, org, company, business, business_entity, firm,
          corporation, employer, institution, agency, bank, publisher, airline, carrier, shipper,
          university, college, school, studio, partner, party, insurer, charity, league, federation,
          association, franchise, band, reseller, dealer, merchant, broker, sponsor, committee,
          government]
        typical_attributes: [company_name, legal_name, tax_id, website, industry, founded,
          headquarters]
      Supplier:
        description: An organization that goods or services are bought from
        uri: https://schema.org/Organization
        parent: Organization
        keywords: [supplier, vendor, manufacturer, maker, distributor, wholesaler, seller, provider,
          producer]
        typical_attributes: [supplier_name, vendor_name, company_name, contact_name, credit_rating]
      Department:
        description: A unit inside an organization
        uri: https://schema.org/Organization
        parent: Organization
        keywords: [department, dept, division, business_unit, org_unit, cost_center, cost_centre,
          profit_center]
        typical_attributes: [department_name, dept_name, manager_id, budget]
      Team:
        description: People who play or work as one
        uri: https://schema.org/SportsTeam
        parent: Organization
        keywords: [team, club, squad, crew, constructor]
        typical_attributes: [team_name, wins, losses, league, mascot]
      Place:
        description: A country, town or other area of the map
        uri: https://schema.org/AdministrativeArea
        keywords: [place, location, geography, geo, geolocation, country, nation, state, province,
          region, territory, district, county, city, town, village, municipality, continent, area,
          zone, neighborhood, neighbourhood, borough, zip_code, zipcode, postal_code, postcode,
          island, lake, river, mountain, sea, desert, market]
        typical_attributes: [latitude, longitude, lat, lon, lng, population, continent, capital,
          surface_area, iso_code, time_zone, elevation]
      Facility:
        description: A shop, building or other site where things happen
        uri: https://schema.org/Place
        parent: Place
        keywords: [facility, store, shop, branch, office, outlet, warehouse, depot, plant, factory,
          site, building, campus, airport, station, port, terminal, stop, stadium, arena, venue,
          park, circuit, hotel, restaurant, theater, theatre, cinema, library, museum, room,
          classroom, center, centre, property, house, apartment, farm, lab, gate, dock]
        typical_attributes: [store_name, capacity, address, latitude, longitude, iata, icao,
          opening_hours, floor, square_feet]
      Address:
        description: Where post is delivered
        uri: https://schema.org/PostalAddress
        keywords: [address, addr, mailing_address]
        typical_attributes: [street, address_line, postal_code, zip, city, house_number]
      ContactPoint:
        description: A way to reach somebody
        uri: https://schema.org/ContactPoint
        keywords: [email, email_address, phone, phone_number, telephone, contact_method,
          contact_detail, contact_info]
        typical_attributes: [email_address, phone_number]
      Product:
        description: Goods or a service that is made or sold
        uri: https://schema.org/Product
        keywords: [product, prod, item, article, sku, part, good, merchandise, material, component,
          ingredient, service, product_model, model, variant, catalog, catalogue, listing, menu,
          menu_item, dish, food, drink, beer, wine, plan, package, bundle, commodity]
        typical_attributes: [product_name, sku, upc, ean, list_price, retail_price, msrp, brand,
          color, weight, size, unit_price, manufacturer]
      Brand:
        description: A name that products are sold under
        uri: https://schema.org/Brand
        keywords: [brand, make, trademark]
        typical_attributes: [brand_name]
      Category:
        description: One of a list of codes, kinds or labels
        uri: https://schema.org/DefinedTerm
        shape: lookup
        keywords: [category, subcategory, type, subtype, kind, class, classification, status, genre,
          tag, keyword, reason, method, mode, code, lookup, group, segment, tier, level, priority,
          severity, product_line, family, unit, unit_measure, unit_of_measure, uom, color, colour,
          size, theme, topic, subject, skill, channel, source, format, style, gender, ethnicity,
          religion, industry, sector, species, breed, demographic, taxonomy, condition, term,
          attribute, feature, amenity, specialty, major, sport, discipline, platform, cause]
      Language:
        description: A language or locale
        uri: https://schema.org/Language
        parent: Category
        keywords: [language, locale, culture, dialect]
        typical_attributes: [language_code, language_name]
      Currency:
        description: A kind of money
        uri: https://schema.org/DefinedTerm
        parent: Category
        keywords: [currency]
        typical_attributes: [currency_name, currency_symbol]
      Calendar:
        description: A day or another period that facts are counted by
        uri: https://schema.org/Date
        keywords: [calendar, date, day, time, period, week, month, quarter, year, season, semester,
          fiscal_period, holiday]
        typical_attributes: [day_of_week, weekday, week_of_year, quarter, month_name, fiscal_year,
          is_weekend, is_holiday]
      Schedule:
        description: When something is planned to happen
        uri: https://schema.org/Schedule
        keywords: [schedule, timetable, shift, slot, time_slot, timeslot, stop_time, availability,
          opening_hours, showtime, frequency]
        typical_attributes: [start_time, end_time, day_of_week]
      Offer:
        description: A promotion or discount
        uri: https://schema.org/Offer
        keywords: [offer, promotion, promo, discount, coupon, voucher, deal, rebate, quote,
          quotation, bid]
        typical_attributes: [discount_percent, discount_pct, promo_code, coupon_code, valid_until]
      Price:
        description: A price, rate or charge that holds for a time
        uri: https://schema.org/PriceSpecification
        keywords: [price, pricing, price_list, cost, rate, tariff, fare, fee, tax, premium,
          exchange_rate, royalty, deductible]
        typical_attributes: [list_price, standard_cost, exchange_rate, tax_rate, royalty,
          effective_date, valid_from]
      Inventory:
        description: How much of a product is where
        uri: https://schema.org/SomeProducts
        keywords: [inventory, stock, stock_level, stock_item, holding, on_hand]
        typical_attributes: [quantity_on_hand, on_hand, in_stock, reorder, shelf, bin, avail_qty]
      Order:
        description: A request to buy or sell
        uri: https://schema.org/Order
        keywords: [order, sale, purchase, purchase_order, sales_order, cart, basket, checkout,
          requisition, po]
        typical_attributes: [order_date, order_status, order_number, ship_date, shipped_date,
          required_date, total_amount, freight, subtotal]
      LineItem:
        description: One line of an order, invoice or cart
        uri: https://schema.org/OrderItem
        keywords: [line, line_item, order_item, order_detail, order_position, order_product,
          invoice_item, invoice_detail, sale_item, sale_detail, purchase_item, purchase_detail,
          cart_item, basket_item, transaction_item, transaction_detail, shipment_item, receipt_item,
          bill_item]
        typical_attributes: [line_number, quantity, qty, unit_price, line_total, extended_price,
          discount]
      Invoice:
        description: A demand for payment
        uri: https://schema.org/Invoice
        keywords: [invoice, bill, billing, receipt, statement, credit_note]
        typical_attributes: [invoice_date, invoice_number, due_date, amount_due, billing_address]
      Payment:
        description: Money that is paid or paid back
        uri: https://schema.org/PayAction
        parent: Transaction
        keywords: [payment, refund, payout, remittance, installment, instalment, donation,
          contribution, settlement, disbursement, repayment, charge, fine, expense]
        typical_attributes: [payment_date, payment_method, payment_type, amount, paid, check_number]
      Transaction:
        description: A movement of money or goods in the books
        uri: https://schema.org/MoneyTransfer
        keywords: [transaction, trans, txn, transfer, ledger, journal, journal_entry, posting,
          deposit, withdrawal, trade, movement, return, adjustment, amount, reserve]
        typical_attributes: [transaction_date, transaction_type, debit, credit, amount, balance]
      Account:
        description: Where money is held or owed
        uri: https://schema.org/BankAccount
        keywords: [account, acct, wallet, portfolio, fund, chart_of_account]
        typical_attributes: [account_number, account_type, balance, iban, opened, open_date]
      PaymentCard:
        description: A card or other means of paying
        uri: https://schema.org/PaymentCard
        keywords: [card, credit_card, debit_card, gift_card]
        typical_attributes: [card_number, card_type, exp_month, expiry]
      Loan:
        description: Money that is lent
        uri: https://schema.org/LoanOrCredit
        keywords: [loan, mortgage, debt, credit_line]
        typical_attributes: [principal, interest_rate, maturity, loan_amount]
      Security:
        description: Something traded on a market
        uri: https://schema.org/InvestmentOrDeposit
        keywords: [security, instrument, bond, equity, share, ticker]
        typical_attributes: [ticker, isin, cusip]
      Budget:
        description: A sum or figure that is planned
        uri: https://schema.org/MonetaryAmount
        keywords: [budget, forecast, target, quota, goal, estimate, grant]
        typical_attributes: [quota, forecast, budget_amount]
      Contract:
        description: An agreement between parties
        uri: https://schema.org/Intangible
        keywords: [contract, agreement, lease, subscription, warranty, consent, sla]
        typical_attributes: [contract_number, start_date, end_date, renewal, signed, effective_date,
          expiration_date]
      InsurancePolicy:
        description: Cover that an insurer gives
        uri: https://schema.org/FinancialProduct
        parent: Contract
        keywords: [policy, insurance, coverage]
        typical_attributes: [policy_number, premium, deductible, effective_date, expiration_date]
      Claim:
        description: A request to be paid under a policy
        uri: https://schema.org/Intangible
        keywords: [claim]
        typical_attributes: [claim_number, claim_date, claim_amount, loss_date]
      Shipment:
        description: Goods on their way
        uri: https://schema.org/ParcelDelivery
        keywords: [shipment, shipping, delivery, parcel, consignment, dispatch, cargo, freight,
          fulfillment]
        typical_attributes: [tracking_number, delivery_date, carrier, shipment_status,
          delivery_address]
      Reservation:
        description: Something booked, ticketed or hired for a time
        uri: https://schema.org/Reservation
        keywords: [reservation, booking, rental, rent, hire, ticket, boarding_pass, appointment,
          stay, borrowing, lending]
        typical_attributes: [check_in, check_out, booking_date, rental_date, return_date, seat,
          fare]
      Trip:
        description: One journey
        uri: https://schema.org/Trip
        keywords: [trip, flight, journey, ride, voyage, tour, leg, itinerary, departure]
        typical_attributes: [departure, arrival, origin, destination, dest, dep_time, arr_time,
          pickup, dropoff, distance]
      Route:
        description: A way that journeys follow
        uri: https://schema.org/Trip
        keywords: [route, road, path, lane, border]
        typical_attributes: [route_name, origin, destination, distance, stops]
      Vehicle:
        description: A car, aircraft or other means of transport
        uri: https://schema.org/Vehicle
        keywords: [vehicle, car, truck, bus, train, ship, vessel, boat, aircraft, airplane, plane,
          bike, bicycle, fleet, taxi]
        typical_attributes: [vin, license_plate, tail_number, tailnum, make, model, engine, seats,
          mileage]
      Asset:
        description: A particular machine or other thing that is owned
        uri: https://schema.org/IndividualProduct
        keywords: [asset, equipment, machine, device, sensor, meter, tool, server, computer,
          hardware, appliance, turbine, seat, container, object]
        typical_attributes: [serial_number, install_date, firmware, asset_tag]
      Event:
        description: Something that happens at a time and place
        uri: https://schema.org/Event
        keywords: [event, game, match, race, fixture, tournament, competition, championship,
          contest, concert, show, festival, conference, meeting, election, incident, accident,
          crash, crime, disaster, catastrophe, occurrence, outage, inspection, exam, interview,
          round, ceremony, exhibition, screening, battle, launch]
        typical_attributes: [event_date, event_name, venue, attendance, home_team, away_team]
      Activity:
        description: A record of one thing that somebody or a system did
        uri: https://schema.org/Action
        keywords: [activity, action, log, audit, audit_trail, click, clickstream, page_view,
          impression, visit, session, login, search, download, play, stream, vote, like,
          interaction, call, request, change, status_history, order_history, status_change, tracking, attendance,
          usage, alert, error, substitution, pit_stop, violation, penalty]
        typical_attributes: [ip_address, user_agent, event_type, action, referrer, session_id,
          timestamp, status_date]
      Measurement:
        description: Figures that were measured or counted
        uri: https://schema.org/Observation
        shape: fact
        keywords: [measurement, reading, observation, metric, statistic, stat, telemetry, weather,
          sample, summary, aggregate, total, kpi, indicator, census, population, economy,
          revenue, balance, traffic, consumption, emission, production, temperature]
        typical_attributes: [temperature, temp, humidity, pressure, reading, wind_speed, value]
      Result:
        description: How somebody did in a contest or test
        uri: https://schema.org/Observation
        parent: Measurement
        keywords: [result, score, standing, ranking, rank, grade, mark, outcome, performance,
          leaderboard, lap, lap_time, qualifying]
        typical_attributes: [points, score, position, rank, wins, grade]
      Award:
        description: A prize or distinction
        uri: https://schema.org/Thing
        keywords: [award, prize, medal, badge, honor, honour, trophy, nomination, achievement,
          hall_of_fame]
        typical_attributes: [award_name]
      Review:
        description: Somebody's opinion of something
        uri: https://schema.org/Review
        keywords: [review, rating, feedback, testimonial, survey, evaluation, appraisal,
          survey_response]
        typical_attributes: [rating, stars, review_date, review_text, reviewer]
      Message:
        description: Something written to others
        uri: https://schema.org/Message
        keywords: [message, comment, post, tweet, reply, note, notification, chat, conversation,
          thread, question, answer, response, letter, sms, announcement]
        typical_attributes: [body, subject, sender, recipient, sent_at, text]
      CreativeWork:
        description: A book, film, song or other work
        uri: https://schema.org/CreativeWork
        keywords: [work, book, title, film, movie, album, track, song, recording, episode, series,
          playlist, publication, paper, journal_article, magazine, painting, artwork, recipe,
          chapter, story, podcast, video_game, patent, blog, news, edition, release]
        typical_attributes: [title, isbn, release_year, release_date, publication_date, runtime,
          composer, pages, genre]
      Document:
        description: A file, picture or page
        uri: https://schema.org/MediaObject
        parent: CreativeWork
        keywords: [document, doc, file, attachment, image, photo, picture, illustration, video,
          media, page, report, form, template, description, content, manual, resume, translation]
        typical_attributes: [file_name, mime_type, file_size, url, file_extension]
      Course:
        description: Something that is taught
        uri: https://schema.org/Course
        keywords: [course, lesson, lecture, module, curriculum, training, program, programme,
          degree, section, seminar, workshop]
        typical_attributes: [course_name, credits, semester, syllabus]
      Enrollment:
        description: Somebody's place in a course, scheme or group
        uri: https://schema.org/JoinAction
        keywords: [enrollment, enrolment, registration, membership, application, admission,
          participation, take]
        typical_attributes: [enrollment_date, enrolled, grade, joined]
      Job:
        description: A post or role that people can hold
        uri: https://schema.org/Occupation
        keywords: [job, position, occupation, role, profession, vacancy, job_posting, job_title,
          designation]
        typical_attributes: [job_title, min_salary, max_salary]
      Assignment:
        description: Who held which post or duty, and when
        uri: https://schema.org/Role
        keywords: [assignment, employment, job_history, department_history, territory_history,
          placement, tenure, allocation, roster, lineup, cast, appearance, party_role]
        typical_attributes: [start_date, end_date, from_date, to_date, role]
      Compensation:
        description: What somebody is paid for work
        uri: https://schema.org/MonetaryAmount
        keywords: [compensation, salary, pay, payroll, payslip, paycheck, wage, bonus, commission,
          benefit, earning]
        typical_attributes: [salary, gross_pay, net_pay, pay_frequency]
      Absence:
        description: Time away from work or school
        uri: https://schema.org/Event
        keywords: [absence, leave, vacation, time_off]
        typical_attributes: [leave_type]
      Project:
        description: Planned work with an end
        uri: https://schema.org/Project
        keywords: [project, initiative, study, experiment, mission, sprint, milestone]
        typical_attributes: [project_name, deadline, budget]
      Task:
        description: A piece of work, or a problem to deal with
        uri: https://schema.org/Action
        keywords: [task, work_order, job_order, issue, bug, defect, case, support_ticket, complaint,
          service_request, repair, maintenance, operation, routing, step, todo, timesheet,
          time_entry]
        typical_attributes: [due_date, priority, assignee, assigned_to, resolved, resolution,
          severity]
      Campaign:
        description: An effort to win customers
        uri: https://schema.org/Project
        keywords: [campaign, advertisement, advert, ad, ad_group, newsletter, mailing, opportunity]
        typical_attributes: [campaign_name, impressions, clicks, spend]
      Credential:
        description: What lets somebody in, or shows that they are qualified
        uri: https://schema.org/Permit
        keywords: [credential, password, token, api_key, permission, privilege, license, licence,
          permit, certificate, certification, qualification, passport, visa]
        typical_attributes: [password_hash, salt, token, expires_at, issued]
      Setting:
        description: A value that a system is configured with
        uri: https://schema.org/PropertyValue
        keywords: [setting, config, configuration, preference, parameter, option, feature_flag,
          migration, version, rule]
        typical_attributes: [setting_name, config_value]
      Association:
        description: A row that only ties other rows together
        uri: https://schema.org/Role
        shape: link
        keywords: [link, map, mapping, bridge, xref, junction, relation, relationship, rel, assoc,
          bill_of_material, bom, hierarchy, prerequisite, prereq, dependency, follower, follow,
          friend, friendship, favorite, favourite, wishlist]
