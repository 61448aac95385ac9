from gaygordons.play.tasks import MAX_CACHED_RESULTS, SolverTask, TaskCache


def test_full_cache_evicts_the_oldest_result():
    cache = TaskCache()
    numbers = range(MAX_CACHED_RESULTS + 1)
    for number in numbers:
        cache.store_result(SolverTask(str, (number,)), str(number))
    evicted = [number for number in numbers if not cache.request_result(str, number)]
    assert evicted == [0]
    assert cache.pending_task == SolverTask(str, (0,))
