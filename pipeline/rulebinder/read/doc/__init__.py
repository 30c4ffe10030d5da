"""Documents that need a converter: the binary format of Word 6 to 2003, RTF and ODT.

antiword is small and quick, but it is passed over for LibreOffice where it would lose something.
"""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place
from rulebinder.read.doc.antiword import content_of
from rulebinder.read.docx import read_docx

_TIMEOUT = 120  # seconds
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_TRACKED_DELETION = re.compile(rb"\x63\x48..\x64\x68", re.DOTALL)  # its author, then its date
_SAVE_AS_DOCX = "Open it in a word processor and save it as DOCX."
_NO_LINKS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop></item></oor:items>"""


def read_doc(path: Path, name: str, checksum: str) -> Content:
    data = path.read_bytes()
    if not data.startswith(_COMPOUND_FILE):
        return _other_document(data, name, checksum)
    antiword, office = shutil.which("antiword"), _office()
    if not (antiword or office):
        remedy = "Install antiword (apt install antiword) or LibreOffice, or save it as DOCX."
        raise SourceError(name, "it is an old Word document, and no converter is installed", remedy)
    content, complaint = _by_antiword(antiword, path.resolve(), name) if antiword else (None, "")
    if "encrypted" in complaint.lower() or "EncryptedPackage".encode("utf-16-le") in data:
        raise SourceError(name, "it needs a password", "Save a copy without one.")
    if content and _TRACKED_DELETION.search(data):
        content.findings.append(_changes_unread(name))
    lacking = not content or any(each.code != "pictures-left-out" for each in content.findings)
    if office and lacking and "WordDocument".encode("utf-16-le") in data:
        content = _by_office(office, data, "MS Word 97", name, checksum) or content
    if content:
        return content
    if "too small" in complaint:
        raise SourceError(name, "it is too short for antiword to read", _SAVE_AS_DOCX)
    cause = "it is damaged, or is an Office file other than a Word document"
    raise SourceError(name, cause, _SAVE_AS_DOCX)


def _office() -> str | None:
    return shutil.which("soffice") or shutil.which("libreoffice")


def _other_document(data: bytes, name: str, checksum: str) -> Content:
    kind, reader = ("ODT", "writer8") if data.startswith(b"PK") else ("RTF", "Rich Text Format")
    if not (office := _office()):
        cause = f"it is an {kind} document, and LibreOffice is not installed to convert it"
        raise SourceError(name, cause, "Install LibreOffice, or save it as DOCX.")
    if content := _by_office(office, data, reader, name, checksum):
        return content
    raise SourceError(name, f"it is an {kind} document that is damaged or locked", _SAVE_AS_DOCX)


def _changes_unread(name: str) -> Finding:
    return Finding(
        code="tracked-changes-unread",
        message=f"{name} has tracked changes, and antiword may show deleted words as live",
        remedy="Install LibreOffice, or save the document as DOCX.",
        place=Place(name),
    )


def _by_antiword(antiword: str, path: Path, name: str) -> tuple[Content | None, str]:
    as_text: list[str | Path] = [antiword, "-m", "UTF-8.txt", "-w", "0"]
    text, complaint = _run([*as_text, path], name)
    if complaint or not text.strip():
        return None, complaint
    with_unseen, _ = _run([*as_text, "-r", "-s", path], name)
    docbook, _ = _run([antiword, "-x", "db", path], name)
    return content_of(text, with_unseen, docbook, name), ""


def _by_office(office: str, data: bytes, reader: str, name: str, checksum: str) -> Content | None:
    with tempfile.TemporaryDirectory() as folder:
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
            return read_docx(source.with_suffix(".docx"), name, checksum)
        except SourceError:
            return None  # the message would speak of a file that the user never had


def _run(command: list[str | Path], name: str) -> tuple[str, str]:
    """What the converter wrote, and its complaint if it failed."""
    pipe = subprocess.PIPE
    try:
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True
        ) as process:
            try:
                output, errors = process.communicate(timeout=_TIMEOUT)
            except BaseException:
                os.killpg(process.pid, signal.SIGKILL)  # LibreOffice runs as several processes
                raise
    except (subprocess.TimeoutExpired, OSError) as error:
        cause = f"{Path(command[0]).name} could not finish converting it"
        raise SourceError(name, cause, _SAVE_AS_DOCX) from error
    complaint = (errors.decode(errors="replace") or "failed") if process.returncode else ""
    return output.decode(errors="replace"), complaint
