# The domains that `suggest domains` chooses from, unless the site names its own file.
customer:
  description: The people and organisations served
  subdomains: [profiles, contacts, support, loyalty]
sales:
  description: Selling, from lead to order
  subdomains: [pipeline, orders, pricing, subscriptions, returns]
marketing:
  description: Reaching and measuring an audience
  subdomains: [campaigns, audiences, web_analytics]
product:
  description: What is offered, and how it is used
  subdomains: [catalog, content, usage, reviews]
finance:
  description: Money owed, paid and planned
  subdomains: [accounting, billing, payments, planning, tax]
supply_chain:
  description: Buying, storing and moving goods
  subdomains: [procurement, suppliers, inventory, shipping]
operations:
  description: Making things and running sites
  subdomains: [manufacturing, quality, assets, facilities, scheduling]
human_resources:
  description: The workforce
  subdomains: [staff, payroll, recruiting, time_and_attendance]
clinical:
  description: Patients and their care
  subdomains: [registration, visits, diagnoses, laboratory, pharmacy, claims]
risk_and_legal:
  description: Obligations and threats
  subdomains: [contracts, compliance, fraud, privacy]
technology:
  description: Systems, and records about data itself
  subdomains: [access, logs, pipelines, configuration]
reference:
  description: Shared lists that other domains look up
  subdomains: [geography, calendar, currencies, codes]
