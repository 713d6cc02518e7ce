# Types for any business. Each uri is the nearest class of schema.org, which may be a broader one.
# A keyword with several meanings is listed under each, and the other clues decide.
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
          researcher, scientist, reviewer, editor, rider, traveler, traveller, host, member,
          manager, adult, youth, kid, infant, relative, next_of_kin, emergency_contact, actress,
          performer, presenter, narrator, translator, photographer, painter, poet, illustrator,
          conductor, producer, creator, contributor, inventor, founder, shareholder, stakeholder,
          investor, official, judge, juror, lawyer, attorney, witness, defendant, plaintiff,
          offender, prisoner, senator, congressman, president, governor, mayor, minister, delegate,
          councillor, taxpayer, household, occupant, graduate, undergraduate, trainee, intern,
          apprentice, scholar, mentor, advisor, adviser, trainer, bowler, batsman, batter, pitcher,
          goalkeeper, boxer, wrestler, swimmer, runner, cyclist, golfer, jockey, gymnast, racer,
          competitor, contestant, entrant, winner, laureate, nominee, hero, superhero, villain,
          entertainer, celebrity, astronaut, chef, respondent, recipient, fan, viewer, listener,
          reader, tourist, insured, guarantor, casualty, pedestrian]
        typical_attributes: [first_name, last_name, full_name, middle_name, given_name, surname,
          forename, fname, lname, birth_date, date_of_birth, dob, birth_year, gender, sex,
          nationality, email, marital_status, birthplace, birth_place, birth_city, birth_country,
          born, death_date, date_of_death, age, height, maiden_name, nickname, middle_initial, ssn,
          family_name, initial, salutation, biography]
      Customer:
        description: Somebody who buys, or a company that does
        uri: https://schema.org/Person
        keywords: [customer, cust, client, buyer, shopper, consumer, subscriber, patron, member,
          borrower, cardholder, account_holder, debtor, policy_holder, ship_to, sold_to, bill_to,
          account, kna]
        typical_attributes: [customer_name, first_name, last_name, email, credit_limit, segment,
          loyalty, contact_name, phone, customer_since, customer_type, annual_revenue, billing_city,
          churn, lifetime_value, industry]
      Employee:
        description: Somebody who works for the organization
        uri: https://schema.org/Person
        parent: Person
        keywords: [employee, emp, staff, worker, personnel, salesperson, sales_person, salesman,
          sales_rep, representative, agent, manager, clerk, technician, engineer, teacher,
          instructor, professor, lecturer, faculty, officer, cashier, contractor, adjuster,
          underwriter, mechanic, tutor, operator, staff_member, rep, workforce, supervisor,
          executive, consultant, analyst, accountant, developer, inspector, dispatcher, courier,
          attendant, waiter, receptionist, librarian, saleswoman, associate, teller, banker,
          recruiter, nurse, doctor, physician, crew_member, team_member, headcount, civil_servant]
        typical_attributes: [hire_date, job_title, salary, reports_to, manager_id, commission,
          first_name, last_name, termination_date, date_hired, hired, employee_number, supervisor,
          hourly_rate, employment_status]
      User:
        description: Somebody's account in a system
        uri: https://schema.org/Person
        parent: Person
        keywords: [user, user_account, login_account, profile, signup, admin, administrator, login,
          app_user, system_user, end_user, account]
        typical_attributes: [username, user_name, password, last_login, display_name, email, avatar,
          screen_name, reputation, password_hash, login_name, is_admin, is_staff, is_superuser,
          email_verified, follower_count]
      Organization:
        description: A company, institution or other body
        uri: https://schema.org/Organization
        keywords: [organization, organisation, org, company, business, business_entity, firm,
          corporation, employer, institution, agency, bank, publisher, airline, carrier, shipper,
          university, college, school, studio, partner, party, insurer, charity, league, federation,
          association, franchise, band, reseller, dealer, merchant, broker, sponsor, committee,
          government, tenant, legal_entity, subsidiary, enterprise, establishment, affiliate,
          counterparty, business_partner, trading_partner, authority, ministry, council, institute,
          academy, foundation, society, union, nonprofit, ngo, regulator, issuer, lender, reinsurer,
          retailer, chain, dealership, brewery, winery, label, record_label, broadcaster, network,
          operator, forwarder, transporter, shipping_company, conference, competitor, workspace,
          utility, hospital, clinic, court, church]
        typical_attributes: [company_name, legal_name, tax_id, website, industry, founded,
          headquarters, organization_name, org_name, vat_number, duns, ceo, number_of_employees]
      Supplier:
        description: An organization that goods or services are bought from
        uri: https://schema.org/Organization
        parent: Organization
        keywords: [supplier, vendor, manufacturer, maker, distributor, wholesaler, seller, provider,
          producer, creditor, subcontractor, service_provider, lfa]
        typical_attributes: [supplier_name, vendor_name, company_name, contact_name, credit_rating,
          supplier_type, lead_time, payment_terms]
      Department:
        description: A unit inside an organization
        uri: https://schema.org/Organization
        parent: Organization
        keywords: [department, dept, division, business_unit, org_unit, cost_center, cost_centre,
          profit_center, faculty, directorate, bureau, organizational_unit, organization_unit,
          sales_org, sales_organization, work_center, subdivision]
        typical_attributes: [department_name, dept_name, manager_id, budget, dean,
          head_of_department]
      Team:
        description: People who play or work as one
        uri: https://schema.org/SportsTeam
        parent: Organization
        keywords: [team, club, squad, crew, constructor, user_group, work_group, study_group,
          working_group, national_team, cohort]
        typical_attributes: [team_name, wins, losses, league, mascot, coach, team_abbreviation]
      Place:
        description: A country, town or other area of the map
        uri: https://schema.org/AdministrativeArea
        keywords: [place, location, geography, geo, geolocation, country, nation, state, province,
          region, territory, district, county, city, town, village, municipality, continent, area,
          zone, neighborhood, neighbourhood, borough, zip_code, zipcode, postal_code, postcode,
          island, lake, river, mountain, sea, desert, market, subregion, state_province, prefecture,
          canton, commune, parish, precinct, constituency, ward, tract, census_tract, suburb,
          locality, metro_area, municipal, postal_area, zip, destination, country_code, ocean, bay,
          volcano, forest, peak, beach, planet, coordinate, time_zone, timezone, geom, boundary,
          land_parcel]
        typical_attributes: [latitude, longitude, lat, lon, lng, population, continent, capital,
          surface_area, iso_code, time_zone, elevation, country_name, city_name, state_name,
          region_name, fips, geometry]
      Facility:
        description: A shop, building or other site where things happen
        uri: https://schema.org/Place
        parent: Place
        keywords: [facility, store, shop, branch, office, outlet, warehouse, depot, plant, factory,
          site, building, campus, airport, station, port, terminal, stop, stadium, arena, venue,
          park, circuit, hotel, restaurant, theater, theatre, cinema, library, museum, room,
          classroom, center, centre, property, house, apartment, farm, lab, gate, dock, premise,
          dwelling, residence, accommodation, lodging, hostel, motel, resort, dorm, dormitory, hall,
          auditorium, gym, ballpark, racetrack, race_track, racecourse, golf_course, ground, pitch,
          cafe, bar, supermarket, mall, showroom, kiosk, garage, parking, parking_lot, car_park,
          yard, hangar, harbor, harbour, runway, hub, bin, shelf, aisle, storage_location,
          stock_location, refinery, mine, well, substation, power_plant, data_center, laboratory,
          cell_tower, tower, prison, shelter, attraction, landmark, real_estate, floor, flat, home,
          worksite]
        typical_attributes: [store_name, capacity, address, latitude, longitude, iata, icao,
          opening_hours, floor, square_feet, bedrooms, bathrooms, room_number, seating_capacity,
          year_built]
      Address:
        description: Where post is delivered
        uri: https://schema.org/PostalAddress
        keywords: [address, addr, mailing_address, street]
        typical_attributes: [street, address_line, postal_code, zip, city, house_number,
          street_name, street_address, address1]
      ContactPoint:
        description: A way to reach somebody
        uri: https://schema.org/ContactPoint
        keywords: [email, email_address, phone, phone_number, telephone, contact_method,
          contact_detail, contact_info, fax, contact_number, mobile_number, contact_point]
        typical_attributes: [email_address, phone_number, phone_type]
      Product:
        description: Goods or a service that is made or sold
        uri: https://schema.org/Product
        keywords: [product, prod, item, article, sku, part, good, merchandise, material, component,
          ingredient, service, product_model, model, variant, catalog, catalogue, listing, menu,
          menu_item, dish, food, drink, beer, wine, plan, package, bundle, commodity, stock_item,
          item_master, offering, spare_part, raw_material, accessory, supply, beverage, meal, pizza,
          topping, coffee, toy, furniture, garment, apparel, fuel, addon, add_on, rate_plan,
          price_plan, service_plan, subscription_plan, mara, drug, medicine]
        typical_attributes: [product_name, sku, upc, ean, list_price, retail_price, msrp, brand,
          color, weight, size, unit_price, manufacturer, item_name, barcode, gtin, part_number,
          product_code, standard_cost]
      Brand:
        description: A name that products are sold under
        uri: https://schema.org/Brand
        keywords: [brand, make, trademark, marque]
        typical_attributes: [brand_name]
      Category:
        description: One of a list of codes, kinds or labels
        uri: https://schema.org/DefinedTerm
        shape: lookup
        keywords: [category, subcategory, type, subtype, kind, class, classification, status, genre,
          tag, keyword, reason, method, mode, code, lookup, group, segment, tier, level, priority,
          severity, product_line, family, unit, unit_measure, unit_of_measure, uom, color, colour,
          size, theme, topic, subject, skill, channel, source, format, style, gender, ethnicity,
          religion, industry, sector, species, breed, demographic, taxonomy, condition, attribute,
          feature, amenity, specialty, major, sport, discipline, platform, cause, race, result,
          outcome, grade, rank, action, rating, title, frequency, operation, violation, penalty,
          label, stage, phase, alignment, flag, enum, enumeration, list_of_values, reference_data,
          code_list, dictionary, glossary, domain, nationality, tribe, caste, education,
          education_level, marital_status, occupation_group, age_band, age_range, bracket, band,
          grouping, collection, cuisine, flavor, flavour, variety, shape, material_group, trait,
          ability, power, superpower, competency, interest, hobby, speciality, specialization,
          field_of_study, disposition, resolution, purpose, sentiment, scheme, measure_unit,
          incoterm, payment_term, medium, nutrient, allergen, characteristic, forum, board, queue,
          folder, term]
        typical_attributes: [sort_order, display_order, type_name, category_name]
      Language:
        description: A language or locale
        uri: https://schema.org/Language
        parent: Category
        keywords: [language, locale, culture, dialect, lang]
        typical_attributes: [language_code, language_name]
      Currency:
        description: A kind of money
        uri: https://schema.org/DefinedTerm
        parent: Category
        keywords: [currency, currency_code, coin, cryptocurrency]
        typical_attributes: [currency_name, currency_symbol]
      Calendar:
        description: A day or another period that facts are counted by
        uri: https://schema.org/Date
        keywords: [calendar, date, day, time, period, week, month, quarter, year, season, semester,
          fiscal_period, holiday, term, academic_year, school_year, hour, time_of_day,
          accounting_period, pay_period, era, decade]
        typical_attributes: [day_of_week, weekday, week_of_year, quarter, month_name, fiscal_year,
          is_weekend, is_holiday, day_of_month, day_of_year, day_name, week_number, month_number]
      Schedule:
        description: When something is planned to happen
        uri: https://schema.org/Schedule
        keywords: [schedule, timetable, shift, slot, time_slot, timeslot, stop_time, availability,
          opening_hours, showtime, frequency, rota, agenda, timing, working_hours, business_hours,
          office_hours, showing, calendar_date, recurrence, planning]
        typical_attributes: [start_time, end_time, day_of_week, monday, tuesday, sunday]
      Offer:
        description: A promotion or discount
        uri: https://schema.org/Offer
        keywords: [offer, promotion, promo, discount, coupon, voucher, rebate, quote, quotation,
          bid, proposal, tender, auction, special_offer, incentive, reward, markdown, deal]
        typical_attributes: [discount_percent, discount_pct, promo_code, coupon_code, valid_until]
      Price:
        description: A price, rate or charge that holds for a time
        uri: https://schema.org/PriceSpecification
        keywords: [price, pricing, price_list, cost, rate, tariff, fare, fee, tax, premium,
          exchange_rate, royalty, deductible, price_book, price_book_entry, pricebook, rate_card,
          surcharge, toll, duty, vat, levy, tuition, valuation, fx, fx_rate, stock_price,
          stock_quote, markup]
        typical_attributes: [list_price, standard_cost, exchange_rate, tax_rate, royalty,
          effective_date, valid_from, price, open, high, low, close]
      Inventory:
        description: How much of a product is where
        uri: https://schema.org/SomeProducts
        keywords: [inventory, stock, stock_level, holding, on_hand, stock_holding, stock_balance,
          inventory_level, inventory_balance, inventory_item, stock_count, lot, batch, part_supp]
        typical_attributes: [quantity_on_hand, on_hand, in_stock, reorder, shelf, bin, avail_qty,
          stock_quantity, units_in_stock, safety_stock]
      Order:
        description: A request to buy or sell
        uri: https://schema.org/Order
        keywords: [order, sale, purchase, purchase_order, sales_order, cart, basket, checkout,
          requisition, po, preorder, backorder, so, order_header, vbak, ekko]
        typical_attributes: [order_date, order_status, order_number, ship_date, shipped_date,
          required_date, total_amount, freight, subtotal, order_total, order_type]
      LineItem:
        description: One line of an order, invoice or cart
        uri: https://schema.org/OrderItem
        keywords: [line, line_item, order_item, order_detail, order_position, order_product,
          invoice_item, invoice_detail, sale_item, sale_detail, purchase_item, purchase_detail,
          cart_item, basket_item, transaction_item, transaction_detail, shipment_item, receipt_item,
          bill_item, quote_item, quote_detail, quote_product, offer_item, delivery_item,
          delivery_detail, shipment_detail, return_item, return_detail, po_item, po_detail,
          requisition_item, receipt_detail, bill_detail, billing_item, opportunity_product,
          sale_product, invoice_product, invoice_position, cart_product, ordered_item,
          contract_item, subscription_item, booking_item, refund_item, line_detail, vbap, ekpo]
        typical_attributes: [line_number, quantity, qty, unit_price, line_total, extended_price,
          discount, line_no, item_number, line_amount]
      Invoice:
        description: A demand for payment
        uri: https://schema.org/Invoice
        keywords: [invoice, bill, billing, receipt, statement, credit_note, credit_memo, debit_note,
          debit_memo, receivable, payable, dunning]
        typical_attributes: [invoice_date, invoice_number, due_date, amount_due, billing_address,
          invoice_total]
      Payment:
        description: Money that is paid or paid back
        uri: https://schema.org/PayAction
        parent: Transaction
        keywords: [payment, refund, payout, remittance, installment, instalment, donation,
          contribution, settlement, disbursement, repayment, charge, fine, expense, reimbursement,
          chargeback, prepayment, direct_debit, standing_order, payment_order, dividend, top_up,
          topup, recharge, spending, expenditure, cheque, pledge, subsidy]
        typical_attributes: [payment_date, payment_method, payment_type, amount, paid, check_number,
          paid_at, paid_date, amount_paid, payee]
      Transaction:
        description: A movement of money or goods in the books
        uri: https://schema.org/MoneyTransfer
        keywords: [transaction, trans, txn, transfer, ledger, journal, journal_entry, posting,
          deposit, withdrawal, trade, movement, return, adjustment, amount, reserve, ledger_entry,
          gl_entry, journal_line, accounting_entry, accrual, depreciation, goods_receipt,
          goods_issue, stock_move, redemption, exchange, write_off, cash_flow, refueling, rma, bet,
          wager, bkpf, bseg]
        typical_attributes: [transaction_date, transaction_type, debit, credit, amount, balance,
          posting_date, transaction_amount, debit_amount, credit_amount]
      Account:
        description: Where money is held or owed
        uri: https://schema.org/BankAccount
        keywords: [account, acct, wallet, portfolio, fund, chart_of_account, gl_account,
          ledger_account, bank_account, saving, checking]
        typical_attributes: [account_number, account_type, balance, iban, opened, open_date,
          account_balance]
      PaymentCard:
        description: A card or other means of paying
        uri: https://schema.org/PaymentCard
        keywords: [card, credit_card, debit_card, gift_card, loyalty_card]
        typical_attributes: [card_number, card_type, exp_month, expiry, cvv]
      Loan:
        description: Money that is lent
        uri: https://schema.org/LoanOrCredit
        keywords: [loan, mortgage, debt, credit_line, overdraft, credit_facility]
        typical_attributes: [principal, interest_rate, maturity, loan_amount, loan_term]
      Security:
        description: Something traded on a market
        uri: https://schema.org/InvestmentOrDeposit
        keywords: [security, instrument, bond, equity, share, ticker, etf, derivative, future,
          investment, share_class, mutual_fund]
        typical_attributes: [ticker, isin, cusip, symbol, market_cap]
      Budget:
        description: A sum or figure that is planned
        uri: https://schema.org/MonetaryAmount
        keywords: [budget, forecast, target, quota, goal, estimate, grant, appropriation, funding,
          projection, prediction, sales_plan, objective, provision, scholarship]
        typical_attributes: [quota, forecast, budget_amount]
      Contract:
        description: An agreement between parties
        uri: https://schema.org/Intangible
        keywords: [contract, agreement, lease, subscription, warranty, consent, sla, tenancy,
          treaty, mandate, entitlement, service_level, guarantee, nda, sponsorship]
        typical_attributes: [contract_number, start_date, end_date, renewal, signed, effective_date,
          expiration_date, contract_value, trial_end]
      Regulation:
        description: A law or a rule that binds
        uri: https://schema.org/Legislation
        keywords: [regulation, law, legislation, statute, ordinance, directive, amendment, standard,
          requirement]
        typical_attributes: [enacted, jurisdiction]
      InsurancePolicy:
        description: Cover that an insurer gives
        uri: https://schema.org/FinancialProduct
        parent: Contract
        keywords: [policy, insurance, coverage, endorsement, cover, reinsurance]
        typical_attributes: [policy_number, premium, deductible, effective_date, expiration_date,
          sum_insured, coverage_amount]
      Claim:
        description: A request to be paid under a policy
        uri: https://schema.org/Intangible
        keywords: [claim, loss_event, first_notice_of_loss, fnol]
        typical_attributes: [claim_number, claim_date, claim_amount, loss_date]
      Shipment:
        description: Goods on their way
        uri: https://schema.org/ParcelDelivery
        keywords: [shipment, shipping, delivery, parcel, consignment, dispatch, cargo, freight,
          fulfillment, waybill, bill_of_lading, manifest, load, pallet, delivery_note, pickup,
          picking, shipping_order]
        typical_attributes: [tracking_number, delivery_date, carrier, shipment_status,
          delivery_address, shipped_at, delivered_at]
      Reservation:
        description: Something booked, ticketed or hired for a time
        uri: https://schema.org/Reservation
        keywords: [reservation, booking, rental, rent, hire, ticket, boarding_pass, appointment,
          stay, borrowing, lending, book_loan, book_issue, hold, waitlist, waiting_list, rsvp,
          charter, pass]
        typical_attributes: [passenger_id, passenger_name, ticket_price, flight_id, seat_number,
          check_in, check_out, booking_date, rental_date, return_date, seat, fare, checkin_date,
          checkout_date, arrival_date, guests, nights]
      Trip:
        description: One journey
        uri: https://schema.org/Trip
        keywords: [trip, flight, journey, ride, voyage, tour, leg, itinerary, departure, travel,
          cruise, sailing, excursion, expedition, commute, flight_segment, train_run]
        typical_attributes: [departure, arrival, origin, destination, dest, dep_time, arr_time,
          pickup, dropoff, distance, departure_time, arrival_time, flight_number, start_station,
          end_station]
      Route:
        description: A way that journeys follow
        uri: https://schema.org/Trip
        keywords: [route, road, path, lane, border, highway, trail, railway, bus_line, metro_line,
          rail_line, corridor, airway]
        typical_attributes: [route_name, origin, destination, distance, stops]
      Vehicle:
        description: A car, aircraft or other means of transport
        uri: https://schema.org/Vehicle
        keywords: [vehicle, car, truck, bus, train, ship, vessel, boat, aircraft, airplane, plane,
          bike, bicycle, fleet, taxi, automobile, auto, van, trailer, tractor, motorcycle, scooter,
          tram, locomotive, wagon, ferry, yacht, helicopter, drone, rocket, spacecraft, cab,
          ambulance]
        typical_attributes: [vin, license_plate, tail_number, tailnum, make, model, engine, seats,
          mileage, registration_number, horsepower, mpg, cylinders, fuel_type]
      Organism:
        description: An animal or a plant
        uri: https://schema.org/Thing
        keywords: [organism, animal, pet, dog, cat, horse, bird, fish, livestock, cattle, tree,
          crop, flower, creature]
        typical_attributes: [species, breed, scientific_name, genus]
      Asset:
        description: A particular machine or other thing that is owned
        uri: https://schema.org/IndividualProduct
        keywords: [asset, equipment, machine, device, sensor, meter, tool, server, computer,
          hardware, appliance, turbine, seat, container, object, fixed_asset, gateway, router,
          switch, antenna, handset, sim, sim_card, laptop, printer, camera, robot, pump, engine,
          generator, transformer, battery, charger, detector, probe, atm, node, virtual_machine,
          cluster, satellite, weapon, locker, resource, artifact]
        typical_attributes: [serial_number, install_date, firmware, asset_tag, mac_address, imei,
          purchase_date, acquisition_date, hostname]
      Software:
        description: A program or an online service
        uri: https://schema.org/SoftwareApplication
        keywords: [software, app, application, plugin, integration, repository, repo, website,
          browser, operating_system, api, endpoint, webhook, database]
        typical_attributes: [app_name, version, repository_url]
      Event:
        description: Something that happens at a time and place
        uri: https://schema.org/Event
        keywords: [event, game, match, race, fixture, tournament, competition, championship,
          contest, concert, show, festival, conference, meeting, election, incident, accident,
          crash, crime, disaster, catastrophe, occurrence, outage, inspection, exam, interview,
          round, ceremony, exhibition, screening, battle, launch, olympic, olympiad, cup, playoff,
          bout, fight, grand_prix, heat, inning, gig, webinar, hearing, collision, earthquake,
          storm, flood, fire, emergency, offense, offence, arrest, injury, death, birth, wedding,
          war, attack, strike, referendum, breach, failure, downtime, broadcast, audition]
        typical_attributes: [season, winner, referee, stadium, home_team_id, away_team_id,
          game_date, event_date, event_name, venue, attendance, home_team, away_team, home_score,
          away_score, occurred_at, incident_date]
      Activity:
        description: A record of one thing that somebody or a system did
        uri: https://schema.org/Action
        shape: log
        keywords: [activity, action, log, audit, audit_trail, click, clickstream, page_view,
          impression, visit, session, login, search, download, play, stream, vote, like,
          interaction, call, request, change, status_history, order_history, status_change,
          tracking, attendance, usage, alert, error, substitution, pit_stop, violation, penalty,
          event_log, changelog, change_log, trace, hit, view_event, page_visit, app_event,
          web_event, user_event, click_event, scan, swipe, check_in, checkin, clock_in, punch,
          sign_in, attempt, submission, execution, run, job_run, import, export, sync, upload,
          listen, watch, viewing, reaction, engagement, touchpoint, conversion, referral, cdr,
          call_record, call_detail, communication, contact_history, approval, transition, revision,
          commit, alarm, exception, fault, move, goal, foul, plate_appearance, ballot]
        typical_attributes: [ip_address, user_agent, event_type, action, referrer, session_id,
          timestamp, status_date, logged_at, event_time, old_value, new_value, changed_by, duration]
      Measurement:
        description: Figures that were measured or counted
        uri: https://schema.org/Observation
        shape: fact
        keywords: [measurement, reading, observation, metric, statistic, stat, telemetry, weather,
          sample, summary, aggregate, total, kpi, indicator, census, population, economy, revenue,
          balance, traffic, consumption, emission, production, temperature, measure, analytic, agg,
          rollup, count, tally, figure, time_series, timeseries, signal, sensor_data, climate,
          rainfall, precipitation, pollution, air_quality, yield, throughput, utilization,
          occupancy, ridership, income, profit, gdp, mortality, batting, pitching, fielding,
          box_score, financial]
        typical_attributes: [temperature, temp, humidity, pressure, reading, wind_speed, value,
          measured_at]
      Result:
        description: How somebody did in a contest or test
        uri: https://schema.org/Observation
        parent: Measurement
        keywords: [result, score, standing, ranking, rank, grade, mark, outcome, performance,
          leaderboard, lap, lap_time, qualifying, test_score, exam_result, transcript, report_card,
          gradebook, scorecard, finish, placing, league_table]
        typical_attributes: [points, score, position, rank, wins, grade, gpa, marks, losses]
      Award:
        description: A prize or distinction
        uri: https://schema.org/Thing
        keywords: [award, prize, medal, badge, honor, honour, trophy, nomination, achievement,
          hall_of_fame, accolade, distinction, all_star]
        typical_attributes: [award_name]
      Review:
        description: Somebody's opinion of something
        uri: https://schema.org/Review
        keywords: [review, rating, feedback, testimonial, evaluation, appraisal, survey_response,
          assessment, opinion, critique, recommendation, satisfaction, nps]
        typical_attributes: [rating, stars, review_date, review_text, reviewer]
      Questionnaire:
        description: A survey or test, or one of its questions
        uri: https://schema.org/Quiz
        keywords: [questionnaire, survey, poll, quiz, test, exam, question]
        typical_attributes: [question_text, max_score, passing_score]
      Message:
        description: Something written to others
        uri: https://schema.org/Message
        keywords: [message, comment, post, tweet, reply, note, notification, chat, conversation,
          thread, answer, response, letter, sms, announcement, mail, email, inbox, remark, memo,
          reminder, bulletin, discussion, tip, notice, inquiry, enquiry, mention, faq, sent_email,
          question]
        typical_attributes: [body, subject, sender, recipient, sent_at, text, message_text,
          posted_at]
      CreativeWork:
        description: A book, film, song or other work
        uri: https://schema.org/CreativeWork
        keywords: [work, book, title, film, movie, album, track, song, recording, episode, series,
          playlist, publication, paper, journal_article, magazine, painting, artwork, recipe,
          chapter, story, podcast, video_game, patent, blog, news, edition, release, article, novel,
          poem, opera, musical, tv_show, show, sitcom, cartoon, anime, comic, documentary,
          soundtrack, tune, thesis, dissertation, essay, manuscript, periodical, newspaper, volume,
          scene, paragraph, verse, sculpture, exhibit, textbook, ebook, board_game, game]
        typical_attributes: [title, isbn, release_year, release_date, publication_date, runtime,
          composer, pages, genre, doi, abstract, director, lyrics, imdb]
      Document:
        description: A file, picture or page
        uri: https://schema.org/MediaObject
        parent: CreativeWork
        keywords: [document, doc, file, attachment, image, photo, picture, illustration, video,
          media, page, report, form, template, description, content, manual, resume, translation,
          filing, brochure, drawing, diagram, blueprint, thumbnail, logo, screenshot, audio, blob,
          wiki, web_page, url, text, lyric, subtitle, dashboard, specification, cv]
        typical_attributes: [file_name, mime_type, file_size, url, file_extension, file_path,
          file_type]
      Course:
        description: Something that is taught
        uri: https://schema.org/Course
        keywords: [course, lesson, lecture, module, curriculum, training, program, programme,
          degree, section, seminar, workshop, class, subject, course_offering, tutorial, syllabus,
          study_program, learning_path]
        typical_attributes: [course_name, credits, semester, syllabus, course_code, credit_hours]
      Enrollment:
        description: Somebody's place in a course, scheme or group
        uri: https://schema.org/JoinAction
        keywords: [enrollment, enrolment, registration, membership, application, admission,
          participation, take, matriculation, student_course, course_student, student_class,
          course_taken, affiliation]
        typical_attributes: [enrollment_date, enrolled, grade, joined, date_enrolled,
          registration_date]
      Job:
        description: A post or role that people can hold
        uri: https://schema.org/Occupation
        keywords: [job, position, occupation, role, profession, vacancy, job_posting, job_title,
          designation, job_opening, opening, job_requisition, career]
        typical_attributes: [job_title, min_salary, max_salary, job_description]
      Assignment:
        description: Who held which post or duty, and when
        uri: https://schema.org/Role
        keywords: [assignment, employment, job_history, department_history, territory_history,
          placement, tenure, allocation, roster, lineup, cast, appearance, party_role, work_history,
          employment_history, position_history, work_experience, experience, staffing, secondment,
          term_of_office, stint, teach, work_on, works_in, casting, credit, crew, ownership,
          delegation]
        typical_attributes: [start_date, end_date, from_date, to_date, role, assigned_date]
      Compensation:
        description: What somebody is paid for work
        uri: https://schema.org/MonetaryAmount
        keywords: [compensation, salary, pay, payroll, payslip, paycheck, wage, bonus, commission,
          benefit, earning, remuneration, pay_slip, pay_stub, pay_rate, pay_grade, salary_grade,
          allowance, deduction, overtime, pension, stipend]
        typical_attributes: [salary, gross_pay, net_pay, pay_frequency, base_salary]
      Absence:
        description: Time away from work or school
        uri: https://schema.org/Event
        keywords: [absence, leave, vacation, time_off, leave_request, sick_leave, sickness, pto,
          time_off_request, absence_request]
        typical_attributes: [leave_type, leave_days]
      Project:
        description: Planned work with an end
        uri: https://schema.org/Project
        keywords: [project, initiative, study, experiment, mission, sprint, milestone, epic,
          roadmap, venture]
        typical_attributes: [project_name, deadline, budget]
      Task:
        description: A piece of work, or a problem to deal with
        uri: https://schema.org/Action
        keywords: [task, work_order, job_order, issue, bug, defect, case, support_ticket, complaint,
          service_request, repair, maintenance, operation, routing, step, todo, timesheet,
          time_entry, ticket, trouble_ticket, service_ticket, helpdesk, service_order,
          production_order, manufacturing_order, maintenance_order, change_request, problem,
          escalation, dispute, grievance, appeal, lawsuit, investigation, action_item, checklist,
          subtask, backlog, user_story, deliverable, homework, workflow, process, chore, work_log,
          follow_up]
        typical_attributes: [due_date, priority, assignee, assigned_to, resolved, resolution,
          severity, resolved_at, closed_at, reporter, opened_at, completed_at]
      Campaign:
        description: An effort to win customers
        uri: https://schema.org/Project
        keywords: [campaign, advertisement, advert, ad, ad_group, newsletter, mailing, ad_set,
          banner, creative, advertising, marketing]
        typical_attributes: [campaign_name, impressions, clicks, spend]
      Opportunity:
        description: A sale that may be won
        uri: https://schema.org/Demand
        keywords: [opportunity, deal, sales_pipeline]
        typical_attributes: [stage, probability, close_date, expected_revenue, is_won]
      Credential:
        description: What lets somebody in, or shows that they are qualified
        uri: https://schema.org/Permit
        keywords: [credential, password, token, api_key, permission, privilege, license, licence,
          permit, certificate, certification, qualification, passport, visa, access_key, secret,
          access_right, acl, accreditation, diploma, authorization, clearance]
        typical_attributes: [password_hash, salt, token, expires_at, issued, access_token]
      Setting:
        description: A value that a system is configured with
        uri: https://schema.org/PropertyValue
        keywords: [setting, config, configuration, preference, parameter, option, feature_flag,
          migration, version, rule, option_value, property_value, variable, environment, sequence,
          counter, threshold, constant, schema_version]
        typical_attributes: [setting_name, config_value]
      Association:
        description: A row that only ties other rows together
        uri: https://schema.org/Role
        shape: link
        keywords: [link, map, mapping, bridge, xref, junction, relation, relationship, rel, assoc,
          bill_of_material, bom, hierarchy, prerequisite, prereq, dependency, follower, follow,
          friend, friendship, favorite, favourite, wishlist, cross_reference, crosswalk, connection,
          edge, tagging, bookmark, watchlist, neighbor, neighbour, adjacency, closure, alias,
          synonym]
