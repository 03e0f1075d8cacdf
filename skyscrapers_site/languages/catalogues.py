"""From folders of .po files to the compiled catalogues that Django reads. The settings call this,
so it uses no part of Django that needs them."""

import gettext
import hashlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import polib
from django.conf.locale import LANG_INFO
from django.utils.text import capfirst

from skyscrapers_site.languages import placeholders

SHIPPED = Path(__file__).parent.parent / "locale"
DOMAINS = ("django", "djangojs")  # the server's strings, and the scripts'
ENGLISH_PLURALS = "nplurals=2; plural=(n != 1);"
LOCALE_NAME = r"[a-z]{2,3}([_-][A-Za-z]{2,4})?"

Key = tuple[str | None, str]  # an entry's context and its English


class CatalogueError(Exception):
    """The message names the file, the cause and the remedy."""


def code_of(locale: str) -> str:
    """As browsers write it: pt_BR is pt-br."""
    return locale.lower().replace("_", "-")


def locale_of(code: str) -> str:
    language, _, region = code_of(code).partition("-")
    return f"{language}_{region.title() if region[2:] else region.upper()}" if region else language


def path_in(folder: Path, code: str, domain: str, suffix: str = "po") -> Path:
    return folder / locale_of(code) / "LC_MESSAGES" / f"{domain}.{suffix}"


def find(folders: Iterable[Path]) -> dict[tuple[str, str], list[Path]]:
    """By language and domain, the files in the order in which each corrects the last."""
    found = defaultdict(list)
    for folder in folders:
        for path in sorted(folder.glob("**/[!.]*.po")):
            locale = path.relative_to(folder).parts[0]
            if path.stem not in DOMAINS or not re.fullmatch(LOCALE_NAME, locale):
                example = path_in(folder, "de", "django")
                raise CatalogueError(f"{path} would not be read. Name it like {example}.")
            found[code_of(locale), path.stem].append(path)
    return dict(found)


def read(path: Path) -> polib.POFile:
    try:
        catalogue = polib.pofile(str(path))
    except UnicodeError:
        raise CatalogueError(
            f"{path} is not in the encoding that it names. Save it as UTF-8."
        ) from None
    except (OSError, ValueError) as error:
        raise CatalogueError(f"{path} cannot be read: {error}") from None
    try:
        plural_rule(catalogue.metadata.get("Plural-Forms", ENGLISH_PLURALS))
    except ValueError:
        message = f"{path} has a Plural-Forms line that is not like “{ENGLISH_PLURALS}”."
        raise CatalogueError(message) from None
    return catalogue


def plural_rule(header: str) -> tuple[int, str]:
    """How many forms there are, and the expression in `n` that picks one."""
    if not (
        parts := re.fullmatch(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*", header)
    ):
        raise ValueError
    pick = gettext.c2py(parts[2])  # refuses anything but arithmetic
    try:
        if all(0 <= pick(n) < int(parts[1]) for n in range(200)):
            return int(parts[1]), parts[2].strip()
    except ZeroDivisionError:
        pass
    raise ValueError


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def merged(paths: Sequence[Path]) -> tuple[polib.POFile, list[str]]:
    """The finished entries, and why any was left out. One that is left out cannot break a page."""
    files = [read(path) for path in paths]
    rules = [file.metadata["Plural-Forms"] for file in files if "Plural-Forms" in file.metadata]
    plurals = rules[-1] if rules else ENGLISH_PLURALS
    forms, rule = plural_rule(plurals)
    entries, faults = {}, []
    for path, file in zip(paths, files, strict=True):
        for entry in file.translated_entries():
            if fault := placeholders.fault_in(entry, forms):
                faults.append(f"{Path(*path.parts[-3:])}, line {entry.linenum}: {fault}")
            else:
                entries[key_of(entry)] = entry
    whole = polib.POFile(encoding="utf-8")
    whole.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": f"nplurals={forms}; plural={rule};",
    }
    whole.extend(entries.values())
    return whole, faults


def prepare(folders: Iterable[Path], cache: Path) -> tuple[list[tuple[str, str]], list[Path]]:
    """The settings LANGUAGES and LOCALE_PATHS. The files are compiled once after each change."""
    found = find(folders)
    codes = sorted({code for code, _ in found} - {"en"})
    languages = [(code, _own_name(code)) for code in ["en", *codes]]
    if not found:
        return languages, []
    digest = hashlib.sha256(Path(__file__).read_bytes() + str(list(found)).encode())
    for paths in found.values():
        digest.update(b"\0".join(path.read_bytes() for path in paths))
    target = cache / digest.hexdigest()[:12]
    if not target.exists():
        _compile(found, target)
    return languages, [target]


def _compile(found: dict[tuple[str, str], list[Path]], target: Path) -> None:
    """Processes may do so at once: the first rename wins."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft, faults = Path(scratch, "locale"), []
        for (code, domain), paths in found.items():
            compiled = path_in(draft, code, domain, "mo")
            compiled.parent.mkdir(parents=True, exist_ok=True)
            catalogue, left_out = merged(paths)
            catalogue.save_as_mofile(str(compiled))
            faults += left_out
        (draft / "faults.txt").write_text("\n".join(faults), "utf-8")
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():
                raise


def faults_in(compiled: Path) -> list[str]:
    return (compiled / "faults.txt").read_text("utf-8").splitlines()


def _own_name(code: str) -> str:
    known = (LANG_INFO.get(each, {}).get("name_local") for each in (code, code.partition("-")[0]))
    exact, general = known
    if not (name := exact or (general and f"{general} ({code})")):
        return code
    return str(capfirst(name))  # "Español", since it stands alone
