"""Invented schemas in different naming styles; each must give exactly its foreign keys.

A table is `name rows: column, ...`. Its first column numbers the rows unless it says otherwise.
`column>parent` is a foreign key, `column~9` is noise from 1 to 9, `column=SQL` is worked out
from the row number `n`, and any other column is text. `column=SQL>parent` is both, and
`column>parent=` is one to one.
"""
# ruff: noqa: E501

import re

import pytest

from lakevet.core.suggest.run import suggest
from support.build import rows

SCHEMAS = {
    "rentals in singular snake_case": """
        language 6: language_id, name
        country 40: country_id, country
        city 120: city_id, city, country_id>country
        address 200: address_id, address, district, city_id>city
        store 2: store_id, manager_staff_id=n>staff, address_id>address
        staff 2: staff_id, first_name, address_id>address, store_id=n>store, active~1
        customer 190: customer_id, store_id>store, email, address_id>address, active~2
        film 300: film_id, title, language_id=1>language, original_language_id=NULL::BIGINT>language, rental_duration~7, length~180
        actor 60: actor_id, first_name
        film_actor 600: actor_id=n%60+1>actor, film_id=n//2%300+1>film
        inventory 900: inventory_id, film_id>film, store_id>store
        rental 2000: rental_id, inventory_id>inventory, customer_id>customer, staff_id>staff
        payment 2000: payment_id, customer_id>customer, staff_id>staff, rental_id=n>rental, amount~9
    """,
    "a web shop with id keys and plural tables": """
        users 300: id, name, login_count~20, invited_by_id>users
        categories 25: id, name, parent_id=nullif(n//5,0)>categories, position~5
        order_statuses 5: id, label
        companies 30: id, name, owner_id>users, size~4
        addresses 400: id, user_id>users, floor~6
        products 200: id, category_id>categories, company_id>companies, rating~5, external_id~150
        orders 900: id, user_id>users, status_id>order_statuses, shipping_address_id>addresses, billing_address_id>addresses, priority~3
        order_items 2000: id, order_id>orders, product_id>products, quantity~5, line_number~4
        comments 500: id, author_id>users, product_id>products, reply_to_id=nullif(n//3,0)>comments, session_id~40
        tags 12: id, name
        products_tags 400: product_id=n%200+1>products, tag_id=n%11+1>tags
        profiles 250: user_id>users=, bio
    """,
    "tables named after their application": """
        auth_user 800: id, username
        auth_group 5: id, name
        auth_group_permissions 12: id, group_id>auth_group
        blog_post 150: id, title, author_id=n%12+1>auth_user
        blog_comment 600: id, post_id>blog_post, user_id>auth_user
    """,
    "a row counter in every table": """
        people 200: row_id, subject_id=5000+n*4
        stays 300: row_id, subject_id=5004+n%200*4>people, stay_id=90000+n*7
        events 900: row_id, stay_id=90007+n%300*7>stays, amount~9
        pages 90: row_id, title, page_parent=nullif(n//4,0)>pages
    """,
    "an ERP in abbreviated capitals": """
        TBL_DEPARTMENT 12: DEPT_NO=n*10, DEPT_NM, MGR_EMP_NO=7000+n*3>TBL_EMPLOYEE
        TBL_EMPLOYEE 150: EMP_NO=7000+n*3, EMP_NM, DEPT_NO>TBL_DEPARTMENT, MGR=7003+n//10*3>TBL_EMPLOYEE, GRADE~9
        CURRENCY 8: CURR_CD='C'||n||'X', DESCR
        WAREHOUSE 6: WAREHOUSE_ID, DESCR
        VENDOR_MASTER 80: VENDOR_ID='V'||(1000+n), NM, CURR_CD>CURRENCY
        ITEM 500: ITEM_ID, DESCR, PREF_VNDR_ID>VENDOR_MASTER, ABC_CLASS~3
        PURCHASE_ORDER 700: PO_NUM=450000+n, VEND_ID>VENDOR_MASTER, APPROVED_BY>TBL_EMPLOYEE, WHSE_ID>WAREHOUSE, REV_NO~3
        STOCK_MOVE 900: MOVE_ID, FROM_WHSE_ID>WAREHOUSE, TO_WHSE_ID>WAREHOUSE, ITM_ID>ITEM, PO_NUM>PURCHASE_ORDER, QTY~6
    """,
    "a star in CamelCase": """
        DimDate 400: DateKey=20250000+n, DayOfWeek~7, MonthNumber~12
        DimGeography 50: GeographyKey, City
        DimCustomer 300: CustomerKey, GeographyKey>DimGeography, CustomerAlternateKey='AW'||n, Children~5
        DimProductCategory 4: ProductCategoryKey, Name
        DimProduct 120: ProductKey, ProductCategoryKey>DimProductCategory
        DimEmployee 60: EmployeeKey, ParentEmployeeKey=nullif(n//6,0)>DimEmployee
        FactSales 3000: SalesKey, OrderDateKey>DimDate, ShipDateKey>DimDate, CustomerKey>DimCustomer, ProductKey>DimProduct, RevisionNumber~2
    """,
    "a clinic with UUIDs": """
        organizations 10: Id=md5('o'||n)::UUID, NAME
        providers 40: Id=md5('d'||n)::UUID, ORGANIZATION>organizations
        patients 200: Id=md5('p'||n)::UUID, FIRST, GP>providers
        encounters 800: Id=md5('e'||n)::UUID, PATIENT>patients, PROVIDER>providers, TRACE=md5('t'||n)::UUID
        observations 1500: TAKEN=DATE '2025-01-01'+(n%90)::INT, SUBJECT_REF>patients, VISIT_ID>encounters, VALUE~90
    """,
    "a film database whose names do not match": """
        kind_type 7: id, kind
        role_type 12: id, role
        company_name 150: id, name
        title 2000: id, title, kind_id>kind_type, season_nr~9
        name 3100: id, name
        cast_info 9000: id, person_id>name, movie_id>title, role_id>role_type, nr_order~12
        movie_companies 4000: id, movie_id>title, company_id>company_name
    """,
    "lowercase run together, and markers first": """
        clientes 90: id_cliente, nombre
        productos 70: id_producto, nombre
        pedidos 400: id_pedido, id_cliente>clientes, fk_producto>productos, cantidad~9
        offices 7: officecode=n::VARCHAR, city
        employees 23: employeenumber=1000+n*7, officecode>offices, reportsto=1007+n//5*7>employees
        customers 120: customernumber=100+n*3, salesrepemployeenumber>employees, creditlimit~90
    """,
    "German": """
        kunden 90: id, name, betreuer_id>mitarbeiter, anzahl_kinder~4
        mitarbeiter 20: id, name, vorgesetzter=nullif(n//5,0)>mitarbeiter
        laender 12: id, name
        lieferant 15: id, name, land_id>laender
        artikel 70: artikelnr=500+n, name, lieferanten_id>lieferant
        aufträge 300: id, kundennr>kunden, erstellt_durch>mitarbeiter
        lieferungen 600: id, auftrag_id>aufträge, artikelnummer>artikel, menge~12
    """,
    "Spanish and Portuguese": """
        paises 9: codigo='P'||n||'X', nombre
        ciudades 40: id, nombre, codigo_pais>paises
        empleados 25: id, nombre, id_jefe=nullif(n//6,0)>empleados, idciudad>ciudades
        formas_de_pago 4: id, nombre
        regioes 6: id, nome
        animais 50: id, regiao_id>regioes
        facturas 300: id, id_forma_pago>formas_de_pago, creado_por>empleados, cod_animal>animais, cantidad~9
    """,
    "French, Italian and Dutch": """
        journaux 14: id, titre
        commandes 80: numero=700+n, id_journal>journaux
        livraisons 200: id, num_commande>commandes, quantite~14
        banche 7: id, nome
        ordini 60: id, id_banca>banche
        righe 300: id, idordine>ordini
        scholen 11: id, naam
        klassen 45: id, school_id>scholen
        leerlingen 400: id, klas_id>klassen
    """,
    "short names run together": """
        customer 120: custno=1000+n, custname
        orders 400: ordnbr, custno>customer, num_items~9
        shipment 300: shipid, ordnbr>orders, billcustno>customer
        airports 50: apid, name
        routes 300: rid, src_apid>airports, dst_apid>airports, stops~3
        worker 30: wrk_num=100+n, wrk_name, wrk_phone
        shifts 90: id, wrk_num>worker
    """,
    "a letter for the type, and words cut short": """
        cadforne 2: n_numeforne, c_nomeforne
        cadclien 30: n_numeclien, c_nomeclien
        cadnota 90: n_numenota, n_numeforne>cadforne, n_numeclien>cadclien, n_qtdenota~2
        employee 40: emp_no, surname
        division 8: div_no, mngr_no=n*5>employee
    """,
    "a side table that lacks a few of the keys": """
        sitting 200: registry_id='R' || n, surname
        handles 198: registry='R' || n>sitting, handle
        terms 600: id, registry='R' || (n%200+1)>sitting
    """,
    "roles and small lookup tables": """
        teams 18: id, name
        levels 4: id, label
        surfaces 7: id, label
        match_statuses 3: id, label
        calendar 60: day=DATE '2025-01-01'+n::INT, label
        matches 500: id, home_team>teams, away>teams, team2_id>teams, level>levels, status>match_statuses, ground_kind_id>surfaces, played_on>calendar, goals~7, team_count~18, moved_to_surface=n%2+1>surfaces
    """,
}


def built(schema):
    """The statements that make it, and its foreign keys."""
    statements, expected, keys, tables = [], set(), {}, {}
    for line in schema.strip().splitlines():
        name, size, columns = re.fullmatch(r"\s*(\w+) (\d+): (.*)", line).groups()
        shape = r"(\w+)(?:~(\d+))?(?:=([^>]+))?(?:>(\w+)(=)?)?"
        tables[name] = [re.fullmatch(shape, each).groups() for each in columns.split(", ")]
        keys[name] = (int(size), tables[name][0][2] or "n")
    for name, columns in tables.items():
        selected = []
        for place, (column, noise, sql, parent, one_to_one) in enumerate(columns):
            drawn = f"(hash(n, '{name}.{column}') % {{}} + 1)::BIGINT"
            if parent:
                expected.add((name.lower(), column, parent.lower()))
                size, key = keys[parent]
                sql = sql or re.sub(r"\bn\b", "n" if one_to_one else drawn.format(size), key)
            sql = sql or (drawn.format(noise) if noise else f"'{name} ' || n" if place else "n")
            selected.append(f'{sql} AS "{column}"')
        source = f"range(1, {keys[name][0] + 1}) AS numbers (n)"
        statements.append(f'CREATE TABLE "{name}" AS SELECT {", ".join(selected)} FROM {source}')
    return statements, expected


@pytest.mark.parametrize("style", SCHEMAS)
def test_foreign_keys(style, bench_on):
    statements, expected = built(SCHEMAS[style])
    bench = bench_on(*statements)
    assert suggest(bench, "keys", "yard.core.*").complete
    found = {
        (row.target.name.split(".")[2], *row.value["columns"], row.value["ref_table"].split(".")[2])
        for row in rows(bench.review, "kind:fk")
    }
    assert found == expected
