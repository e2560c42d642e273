"""Why a download or a write to a cache failed, and what puts it right."""

import errno
import os
from collections.abc import Iterator

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
UNWRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, and then each one that led to it."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def has_errno(error: BaseException, numbers: tuple[int, ...]) -> bool:
    """Whether the system gave one of these errors. A library in Rust passes one on as text."""
    return any(
        getattr(each, "errno", None) == number or f"(os error {number})" in str(each)
        for each in causes(error)
        for number in numbers
    )


def disk_failure(error: BaseException, folder: str | os.PathLike[str], variable: str) -> str | None:
    """The cause and its remedy, if a cache is full or unwritable. `variable` moves it from `folder`."""
    if has_errno(error, NO_ROOM):
        return f"the disk that holds {folder} is full. Free some space, or set {variable} to another disk."
    if has_errno(error, UNWRITABLE):
        return f"{folder} cannot be written. Change its permissions, or set {variable} to another folder."
    return None
