"""Gets each pinned source: from RELATA_SOURCES, else from its publisher, else from conda-forge or through pip."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from relata.core.errors import UserError
from relata.core.progress import Progress, announce
from relata.resources.cache import cached, is_cached
from relata.resources.loaded import loaded

from relata import assets

_TIMEOUT_SECONDS = (4, 60)  # to connect, and between bytes
_LARGEST_UPLOADED_FILE = 20_000_000


class UnavailableError(UserError):
    """No route to a source worked."""


class _RouteError(Exception):
    """One route failed, and the next may work."""


@dataclass(frozen=True)
class Source:
    name: str
    title: str
    credit: str
    licence: str
    keep: list[str] = field(default_factory=list)  # folders to take out of a package
    release: tuple[str, str] | None = None  # URL and SHA-256
    conda: tuple[str, str] | None = None  # file and SHA-256
    pypi: tuple[str, str] | None = None  # file and SHA-256
    lexicon: str | None = None  # as `wn` names it
    installed: tuple[str, str] | None = None  # a Debian package, and the file that it installs
    folder: str = ""  # of `files`, inside RELATA_SOURCES
    repository: str = ""
    files: dict[str, list[str]] = field(default_factory=dict)

    @property
    def cache_name(self) -> str:
        return f"sources/{self.name}"


@loaded(megabytes=1)
def manifest() -> dict[str, Source]:
    entries = tomllib.loads((assets.FOLDER / "sources.toml").read_text(encoding="utf-8"))
    return {name: Source(name, **entry) for name, entry in entries.items()}


def is_fetched(name: str) -> bool:
    return is_cached(manifest()[name].cache_name)


def fetch(name: str) -> Path:
    """The source's folder in the cache."""
    source = manifest()[name]

    def try_routes(target: Path) -> None:
        failures = []
        for route, get in _routes(source):
            try:
                return get(target)
            except _RouteError as failure:
                failures.append(f"{route}: {failure}")
        raise UnavailableError(
            f"Could not get {source.title} ({'; '.join(failures)}). "
            "Check the network, or put it in the folder that RELATA_SOURCES names."
        )

    return cached(source.cache_name, try_routes)


def fetch_if_possible(name: str) -> None:
    with suppress(UnavailableError):
        fetch(name)


def _routes(source: Source) -> Iterator[tuple[str, Callable[[Path], None]]]:
    if local := os.environ.get("RELATA_SOURCES"):
        yield "RELATA_SOURCES", partial(_from_folder, source, Path(local).expanduser())
    if source.installed:
        yield "this machine", partial(_from_installed, *source.installed)
    if os.environ.get("RELATA_OFFLINE"):
        yield "downloads", _refuse
        return
    if source.files:
        yield "its public copy", partial(_from_repository, source)
    if source.release:
        yield "its publisher", partial(_from_package, source, *source.release)
    if source.conda:
        yield "conda-forge", partial(_from_conda, source, *source.conda)
    if source.pypi:
        yield "pip", partial(_from_pip, source, *source.pypi)
    if source.lexicon:
        yield "its publisher", partial(_from_wn, source.lexicon)
        yield "conda-forge", partial(_from_nltk_data, source.name)


def _refuse(_: Path) -> None:
    raise _RouteError("RELATA_OFFLINE is set")


def _verified(path: Path, sha256: str) -> Path:
    if not path.is_file():
        raise _RouteError(f"no {path.name}")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise _RouteError(f"{path.name} has the wrong checksum")
    return path


def _download(url: str, sha256: str, target: Path, title: str | None = None) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    with Progress(desc=f"Downloading {title}", total=1, unit="B", unit_scale=True, disable=not title) as bar:
        downloader = pooch.HTTPDownloader(bar if title else False, chunk_size=1 << 20, timeout=_TIMEOUT_SECONDS)
        try:
            return Path(pooch.retrieve(url, sha256, target.name, target.parent, downloader=downloader))
        except requests.RequestException:
            raise _RouteError("unreachable") from None
        except ValueError:
            raise _RouteError(f"{target.name} arrived damaged") from None


def _from_folder(source: Source, local: Path, target: Path) -> None:
    for name, (sha256, _) in source.files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_verified(local / source.folder / name, sha256), target / name)
    if source.files:
        return
    for address, sha256 in filter(None, (source.release, source.conda, source.pypi)):
        if (archive := local / PurePosixPath(address).name).exists():
            return _unpack(source, _verified(archive, sha256), target)
    if source.installed and (file := local / PurePosixPath(source.installed[1]).name).exists():
        return _from_installed(source.installed[0], str(file), target)
    if source.lexicon and (found := sorted(local.glob(source.lexicon.replace(":", "-") + ".*"))):
        shutil.copyfile(found[0], target / "lexicon")
        return
    raise _RouteError("not there")


def _from_installed(package: str, file: str, target: Path) -> None:
    if not Path(file).is_file():
        raise _RouteError(f"the Debian package {package} is not installed")
    shutil.copy(file, target)


def _from_repository(source: Source, target: Path) -> None:
    def get(name: str, title: str | None = None) -> None:
        sha256, path = source.files[name]
        _download(f"{source.repository}/{quote(path)}", sha256, target / name, title)

    first, *others = source.files
    get(first, source.title)  # alone, so that an unreachable host costs one timeout
    for name in others:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(8) as pool:
        list(Progress(pool.map(get, others), total=len(others), desc=f"Downloading {source.title}"))


def _from_package(source: Source, url: str, sha256: str, target: Path) -> None:
    with TemporaryDirectory(dir=target) as scratch:
        _unpack(source, _download(url, sha256, Path(scratch, PurePosixPath(url).name), source.title), target)


def _from_conda(source: Source, file: str, sha256: str, target: Path) -> None:
    from rattler import Channel

    _from_package(source, Channel("conda-forge").base_url + file, sha256, target)


def _from_pip(source: Source, file: str, sha256: str, target: Path) -> None:
    """Through pip, which knows the user's index and proxy, and checks the hash before it reads the package."""
    announce(f"Downloading {source.title}")
    with TemporaryDirectory(dir=target) as scratch:
        name, version = file.removesuffix(".tar.gz").split("-")
        (wanted := Path(scratch, "wanted.txt")).write_text(f"{name}=={version} --hash=sha256:{sha256}")
        command = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--retries=1",
            "-d",
            scratch,
            "-r",
            str(wanted),
        ]
        if subprocess.run(command, capture_output=True).returncode:
            raise _RouteError("unreachable")
        _unpack(source, Path(scratch, file), target)


def _unpack(source: Source, archive: Path, target: Path) -> None:
    import indexed_bzip2
    from rattler.package_streaming import extract

    announce(f"Unpacking {source.title}")
    with TemporaryDirectory(dir=target) as scratch:
        if archive.suffix == ".whl":
            shutil.unpack_archive(archive, scratch, "zip")
        elif archive.suffix == ".gz":
            shutil.unpack_archive(archive, scratch, filter="data")
        elif archive.suffix == ".conda":
            extract(archive, Path(scratch))
        else:  # nltk_data is 3.5 GB unpacked, of which we need a fiftieth
            with (
                indexed_bzip2.open(str(archive), parallelization=0) as raw,
                tarfile.open(fileobj=raw, mode="r:") as tar,
            ):
                wanted = (member for member in tar if any(f"/{folder}/" in member.name for folder in source.keep))
                tar.extractall(scratch, wanted, filter="data")
        for folder in source.keep:
            next(Path(scratch).rglob(folder)).rename(target / PurePosixPath(folder).name)


def _from_wn(lexicon: str, target: Path) -> None:
    import wn

    with TemporaryDirectory(dir=target) as scratch:
        wn.config.data_directory = scratch
        try:
            wn.download(lexicon, add=False).rename(target / "lexicon")
        except wn.Error:
            raise _RouteError("unreachable") from None


def _from_nltk_data(name: str, target: Path) -> None:
    from relata.resources.nltk_wordnets import CONVERTERS

    try:
        corpora = fetch("nltk_data")
    except UnavailableError:
        raise _RouteError("unreachable") from None
    announce("Converting to WN-LMF")
    CONVERTERS[name](corpora, target / "lexicon")


def accept_upload(name: str, uploads: Iterable[bytes]) -> None:
    """Take a benchmark from files, or zip archives of them, recognising each by its checksum."""
    source = manifest()[name]
    contents = {hashlib.sha256(data).hexdigest(): data for upload in uploads for data in _members(upload)}
    if missing := [file for file, (sha256, _) in source.files.items() if sha256 not in contents]:
        raise UserError(
            f"The upload lacks {len(missing)} of the {len(source.files)} files of {source.title}, "
            f"such as {PurePosixPath(missing[0]).name}. Upload the published files, unedited."
        )

    def write(target: Path) -> None:
        for file, (sha256, _) in source.files.items():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            (target / file).write_bytes(contents[sha256])

    cached(source.cache_name, write)


def _members(upload: bytes) -> Iterator[bytes]:
    if not zipfile.is_zipfile(io.BytesIO(upload)):
        yield upload
        return
    try:
        with zipfile.ZipFile(io.BytesIO(upload)) as archive:
            members = [member for member in archive.infolist() if member.file_size <= _LARGEST_UPLOADED_FILE]
            if sum(member.file_size for member in members) > 10 * _LARGEST_UPLOADED_FILE:
                raise UserError("The zip archive unpacks to over 200 MB. Put only the benchmark in it.")
            yield from map(archive.read, members)
    except zipfile.BadZipFile, RuntimeError:
        raise UserError("The zip archive is damaged or has a password. Make it again.") from None
