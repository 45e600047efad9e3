"""Where the program starts."""

import gc

# Most of a command's time goes to imports, which make many objects and next to no garbage.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def start() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from kronika_cli.main import run

    try:
        run()
    finally:
        gc.freeze()  # spares the collection at exit


if __name__ == "__main__":
    start()
