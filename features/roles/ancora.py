"""Spanish gold: AnCora's XML constituent trees, as a file, a folder or a tar archive."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.roles.frames import Filler, Frame
from cnrc_sts.features.roles.gold import GoldSentence, GoldWord, five_role, gold_sentence
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.languages.codes import SPANISH

# What stands between a verb and the clause whose children are its arguments.
_VERB_GROUPS = frozenset({"grup.verb", "infinitiu", "gerundi", "participi"})
_COPULAS = frozenset({"estar", "parecer", "ser"})


def read_ancora(path: PathLike) -> Iterator[tuple[str, list[GoldSentence]]]:
    """Each document's file name and its sentences, with a frame for each main verb and copula."""
    for name, content in _documents(Path(path)):
        try:
            root = ElementTree.fromstring(content)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise InputError(f"{name} is not AnCora XML: {error}") from error
        sentences = [_sentence(tree) for tree in root.iter("sentence")]
        yield Path(name).name, [sentence for sentence in sentences if sentence.text]


def _documents(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if _is_document(file.name):
                yield str(file), file.read_bytes()
        return
    with open_binary(path) as binary:
        if not {".tar", ".tgz"} & set(path.suffixes):
            yield str(path), binary.read()
            return
        try:
            with tarfile.open(fileobj=binary, mode="r|") as archive:
                for member in archive:
                    if member.isfile() and _is_document(member.name) and (xml := archive.extractfile(member)):
                        yield f"{path}/{member.name}", xml.read()
        except tarfile.TarError as error:
            raise InputError(f"cannot read {path} as a tar archive: {error}") from error


def _is_document(name: str) -> bool:
    return name.lower().endswith(".xml") and not Path(name).name.startswith(".")


def _sentence(tree: Element) -> GoldSentence:
    leaves = [node for node in tree.iter() if node.get("wd")]
    position = {leaf: index for index, leaf in enumerate(leaves)}
    parents = {child: node for node in tree.iter() for child in node}
    frames = []
    for leaf in leaves:
        if leaf.get("lss"):  # Verbs and verbal participles have a semantic class; auxiliaries have none.
            fillers = []
            for argument in _arguments(leaf, parents):
                covered = [position[node] for node in argument.iter() if node in position]
                if covered and position[leaf] not in covered:  # A dropped subject covers no word.
                    number = argument.attrib["arg"].removeprefix("arg")
                    attribute = argument.get("tem") == "atr" or leaf.get("lem") in _COPULAS
                    role = five_role(number, copula_complement=attribute)
                    fillers.append(Filler(role, covered[0], covered[-1] + 1))
            frames.append(Frame(position[leaf], tuple(sorted(fillers, key=lambda filler: filler.start))))
    words = [GoldWord(leaf.attrib["wd"].replace("_", " "), _tag(leaf)) for leaf in leaves]
    return gold_sentence(SPANISH, words, frames)


def _arguments(verb: Element, parents: dict[Element, Element]) -> Iterator[Element]:
    node = verb
    while node is verb or node.tag in _VERB_GROUPS:
        node = parents.get(node, Element("none"))
        yield from (child for child in node if child.get("arg"))


def _tag(leaf: Element) -> str:
    """The start of the EAGLES tag; verbs keep mood, person and number, which point to their subject."""
    tag = leaf.get("pos") or leaf.tag
    return tag[:3] + tag[4:6] if leaf.tag == "v" else tag[:2]
