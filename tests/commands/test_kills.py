from random import Random

from support.kills import kill_often


def test_kills_lose_no_reply_and_buy_none_twice(mock):
    tally = kill_often(mock, 12, Random(0))
    assert not tally.faults
    assert tally.kills == {"run": 4, "import": 4, "publish": 4}
