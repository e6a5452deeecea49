"""Keeps the folder that cases run in empty."""

import os

SIDE_FOLDER_SUFFIX = "-side"


def is_empty(folder: str) -> bool:
    try:
        return not os.listdir(folder)
    except OSError:
        return False


def renew_folder(folder: str) -> None:
    """Replaces the folder with an empty one, and makes that the working folder."""
    remove_folder(folder)
    os.makedirs(folder, 0o700, exist_ok=True)
    os.chdir(folder)


def remove_folder(folder: str) -> None:
    """Removes it with all that it holds, even folders that a solution has locked."""
    try:
        os.chmod(folder, 0o700)
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    remove_folder(entry.path)
                else:
                    os.unlink(entry.path)
        os.rmdir(folder)
    except (OSError, RecursionError):
        return  # it is gone already, or is beyond our reach
