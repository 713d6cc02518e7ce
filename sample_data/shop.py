"""The rows of an invented shop."""

from decimal import Decimal

from .invent import CITIES, Inventor, Rows

CUSTOMERS, ORDERS = 180, 420

SUPPLIERS = ("Alder Goods", "Bluestem Supply", "Copperleaf", "Dunlin Trading", "Eastmoor Works")
GOODS = {
    "kitchen": ("Kettle", "Chef's knife", "Cutting board", "Tea towel"),
    "garden": ("Trowel", "Watering can", "Seed tray", "Pruning shears"),
    "office": ("Desk lamp", "Notebook", "Pen cup", "Monitor stand"),
}


def shop_rows() -> dict[str, Rows]:
    invent = Inventor(2)
    customers = [_customer(invent, 7001 + number) for number in range(CUSTOMERS)]
    suppliers = [_supplier(invent, *numbered) for numbered in enumerate(SUPPLIERS, 81)]
    tables = {"customers": customers, "suppliers": suppliers}
    tables |= {"products": _products(invent, suppliers)}
    tables |= {"orders": [], "order_items": [], "payments": []}
    for number in range(ORDERS):
        _order(invent, 50_001 + number, tables)
    return {f"shop.{name}": rows for name, rows in tables.items()}


def _customer(invent: Inventor, customer_id: int) -> tuple:
    first, last = invent.name()
    contact = invent.email(first, last), invent.phone(), invent.choice(CITIES), invent.postal_code()
    account = invent.chance(0.4), invent.ip_address(), invent.moment()
    return customer_id, f"{first} {last}", *contact, *account


def _supplier(invent: Inventor, supplier_id: int, company: str) -> tuple:
    first, last = invent.name()
    email = invent.email(first, last, f"{company.split()[0].lower()}.example.com")
    return supplier_id, company, f"{first} {last}", email, invent.iban(), invent.moment(days=20)


def _products(invent: Inventor, suppliers: Rows) -> Rows:
    names = [
        (category, f"{name}, {size}")
        for category, goods in GOODS.items()
        for name in goods
        for size in ("small", "medium", "large")
    ]
    return [
        (
            product_id,
            f"{category[:3].upper()}-{product_id * 37 % 10_000:04}",
            name,
            category,
            invent.randint(3, 60) + Decimal("0.95"),
            invent.choice(suppliers)[0],
            invent.moment(days=30),
        )
        for product_id, (category, name) in enumerate(names, 1)
    ]


def _order(invent: Inventor, order_id: int, tables: dict[str, Rows]) -> None:
    customer, items, payments = (
        invent.choice(tables["customers"]),
        tables["order_items"],
        tables["payments"],
    )
    ordered, total = invent.moment(customer[-1]), Decimal()
    for product in invent.sample(tables["products"], invent.randint(1, 4)):
        quantity, price = invent.randint(1, 5), product[4]
        items.append((900_001 + len(items), order_id, product[0], quantity, price))
        total += quantity * price
    status = invent.choices(("placed", "shipped", "delivered", "cancelled"), (1, 2, 12, 1))[0]
    packed = invent.moment(ordered, 3) if status in ("shipped", "delivered") else None
    tables["orders"].append((order_id, customer[0], status, ordered, packed, total, ordered))
    if status != "cancelled":
        card = invent.card(), f"{invent.randint(1, 12):02}/{invent.randint(27, 31)}"
        payments.append((800_001 + len(payments), order_id, *card, total, ordered, ordered))
