from bot.runtime.backoff import backoff


def test_the_wait_doubles_up_to_the_longest_however_many_failures_there_are():
    assert [backoff(failures, first=5, longest=30) for failures in (1, 2, 3, 4, 10**6)] == [5, 10, 20, 30, 30]
