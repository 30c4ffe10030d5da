"""Documents that need a converter: RTF, and the binary format of Word 6 to 2003.

antiword is small and quick, but it is passed over for LibreOffice where it would lose something.
"""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.read.doc.antiword import NOTES_RULE, content_of, with_notes_apart
from rulebinder.read.doc.unshown import accepted
from rulebinder.read.docx import read_docx
from rulebinder.read.margins import is_game_text
from rulebinder.read.markup.zipped import Zipped
from rulebinder.read.omissions import Omitted
from rulebinder.read.programs import converters

_TIMEOUT = 120  # seconds; a converter that takes longer has hung
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SAVE_AS_DOCX = "Open it in a word processor and save it as DOCX."
_INSTALL = "Install LibreOffice, or save it as DOCX."
_NO_LINKS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop></item></oor:items>"""


def read_doc(path: Path, name: str, checksum: str) -> Content:
    return converted(path.read_bytes(), name)


def converted(data: bytes, name: str) -> Content:
    antiword, office = (converters()[program] for program in ("antiword", "LibreOffice"))
    if not data.startswith(_COMPOUND_FILE):
        return _rtf(office, data, name)
    if _has_stream(data, "EncryptedPackage"):
        raise SourceError(name, "it needs a password", "Save a copy without one.")
    if not _has_stream(data, "WordDocument"):
        cause = "it is damaged, or is an old Office file other than a Word document"
        raise SourceError(name, cause, "Save a workbook as XLSX, and anything else as DOCX or PDF.")
    if not (antiword or office):
        raise SourceError(
            name, "it is an old Word document, and no converter is installed", _INSTALL
        )
    content, complaint = _by_antiword(antiword, data, name) if antiword else (None, "")
    if "encrypted" in complaint.lower():
        raise SourceError(name, "it needs a password", "Save a copy without one.")
    lacking = not content or any(each.code != "pictures-left-out" for each in content.findings)
    if office and lacking:
        content = _by_office(office, data, "MS Word 97", name) or content
    if content:
        return content
    if "too small" in complaint:
        raise SourceError(name, "it is too short for antiword to read", _INSTALL)
    raise SourceError(name, "it is damaged", _SAVE_AS_DOCX)


def _has_stream(data: bytes, stream: str) -> bool:
    return stream.encode("utf-16-le") in data


def _rtf(office: str | None, data: bytes, name: str) -> Content:
    if not office:
        cause = "it is an RTF document, and LibreOffice is not installed to convert it"
        raise SourceError(name, cause, _INSTALL)
    if content := _by_office(office, data, "Rich Text Format", name):
        return content
    raise SourceError(name, "it is an RTF document that is damaged", _SAVE_AS_DOCX)


def _by_antiword(antiword: str, data: bytes, name: str) -> tuple[Content | None, str]:
    shown = accepted(data)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "source.doc")
        path.write_bytes(shown.data if shown else data)
        as_text: list[str | Path] = [antiword, "-m", "UTF-8.txt", "-w", "0"]
        text, complaint = _run([*as_text, path], name)
        if complaint or not text.strip() or not shown:
            return None, complaint
        with_unseen, _ = _run([*as_text, "-r", "-s", path], name)
        docbook, _ = _run([antiword, "-x", "db", path], name)
    omitted = Omitted()
    omitted.texts["hidden or deleted text"] += shown.blanked
    omitted.texts["rules in a header or a footer"] += filter(is_game_text, shown.margins)
    if shown.loses_numbers:
        omitted.numberings.add("antiword cannot follow its deleted paragraphs or raised digits")
    if shown.has_notes and NOTES_RULE not in text:
        omitted.numberings.add("antiword cannot tell where its notes are called")
        text = with_notes_apart(text)
    return content_of(text, with_unseen, docbook, name, omitted), ""


def _by_office(office: str, data: bytes, reader: str, name: str) -> Content | None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, profile = Path(folder, "source.doc"), Path(folder, "profile")
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_NO_LINKS)
        options = ["--headless", f"--infilter={reader}", "--convert-to", "docx", "--outdir"]
        try:
            _run(
                [office, f"-env:UserInstallation={profile.as_uri()}", *options, folder, source],
                name,
            )
            return read_docx(Zipped(source.with_suffix(".docx"), name), is_embedded=True)
        except (SourceError, FileNotFoundError):
            return None  # the message would speak of a file that the user never had


def _run(command: list[str | Path], name: str) -> tuple[str, str]:
    """What the converter wrote, and its complaint if it failed."""
    pipe = subprocess.PIPE
    try:
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        ) as process:
            try:
                output, errors = process.communicate(timeout=_TIMEOUT)
            except BaseException:
                _stop(process.pid)
                raise
    except (subprocess.TimeoutExpired, OSError) as error:
        cause = f"{Path(command[0]).name} could not finish converting it"
        raise SourceError(name, cause, _SAVE_AS_DOCX) from error
    complaint = (errors.decode(errors="replace") or "failed") if process.returncode else ""
    return output.decode(errors="replace"), complaint


def _stop(pid: int) -> None:
    """Kills a converter with its child processes, of which LibreOffice has several."""
    with suppress(psutil.Error):
        converter = psutil.Process(pid)
        for process in [converter, *converter.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()
