"""Personal data in other languages and scripts."""

import pytest

from lakevet.core.model.live import ColumnState
from lakevet.core.personal.classify import classify, type_of
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.settings import Settings
from lakevet.core.suggest.run import suggest
from support.build import rows, table_state


@pytest.mark.parametrize(
    ("expected", "targets"),
    [
        (
            "pii",
            "nhanvien.tennv nhanvien.ngaysinhnv khachhang.diachikh "
            "t.客户姓名 t.生年月日 t.전화번호 "
            "asmenys.vardas t.pavarde vevo.szamlaszam staff.driving_license "
            "korisnik.prezime users.pass_md5 payslips.net_amount",
        ),
        (
            "None",
            "szamla.szamlaszam sanpham.tensp t.产品名称 customers.address_cd invoices.net_amount",
        ),
    ],
)
def test_names(expected, targets):
    book = load_rulebook(Settings())
    for target in targets.split():
        table, name = target.split(".")
        type_ = "int" if "amount" in name else "string"
        state = table_state(f"a.b.{table}", ColumnState(name, type_))
        assert (target, type_of(classify(book, state, None)[name])) == (target, expected)


def test_values(bench_on):
    columns = [
        ["Phạm Thị Quyên", "Lê Văn Lộc", "Đặng Hữu Tín", "Bùi Đức Khiêm", "Trần Thị Gấm"],
        ["Pham Thi Quyen", "Nguyen Van Loc", "Dang Huu Tin", "Bui Duc Khiem", "Tran Thi Gam"],
        [f"서울특별시 종로구 개포길 {n}" for n in range(5)],
        [f"090-5984-555{n}" for n in range(5)],
        ["Bàn gỗ sồi", "Ghế xoay", "Tủ lạnh nhỏ", "Đèn bàn", "Máy giặt"],
    ]
    made = (f"CREATE TABLE t{n} AS SELECT unnest({each}) AS c1" for n, each in enumerate(columns))
    bench = bench_on(*made)
    suggest(bench, "pii", "yard.core.*")
    found = {row.name for row in rows(bench.review) if row.target.column}
    assert found == {f"yard.core.t{n}.c1" for n in range(4)}
