"""Runs work in a forked child, which must neither hang nor disturb its parent."""

import multiprocessing


def start(work):
    """Returns a function that waits for what `work` returned, or for its error as text."""
    context = multiprocessing.get_context("fork")
    receiving, sending = context.Pipe(duplex=False)

    def child():
        try:
            sending.send(work())
        except Exception as error:
            sending.send(repr(error))

    (process := context.Process(target=child)).start()

    def result():
        try:
            assert receiving.poll(60), "the child hangs"
            return receiving.recv()
        finally:
            process.kill()
            process.join()

    return result
