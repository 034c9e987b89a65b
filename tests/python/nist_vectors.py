"""NIST's GCM, CCM and XTS response files, as messages for an engine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Message:
    """What goes into an engine, and what must come out. All bytes are in hex."""

    source: str
    key: str
    iv: str
    decrypt: bool
    data: str
    # NIST gives no plaintext for a forgery.
    result: str | None
    aad: str = ""
    tag: str = ""
    forged: bool = False


def _cases(file: Path) -> Iterator[dict[str, str]]:
    """Yield each case's fields, with those of the headings and loose lines above it."""
    above: dict[str, str] = {}
    for paragraph in file.read_text().split("\n\n"):
        fields = {}
        for line in paragraph.splitlines():
            if not line.startswith("#"):
                for field in line.strip("[] ").split(","):
                    name, _, value = field.partition("=")
                    fields[name.strip().lower()] = value.strip()
        if "count" in fields:
            yield above | fields
        else:
            above |= fields


def _both_ways(sealing: Message) -> list[Message]:
    assert sealing.result is not None
    return [sealing, replace(sealing, decrypt=True, data=sealing.result, result=sealing.data)]


def _gcm(source: str, case: dict[str, str]) -> list[Message]:
    if case["ivlen"] != "96":
        return []
    message = Message(
        source, case["key"], case["iv"], False, "", case["ct"], case["aad"], case["tag"]
    )
    if "fail" in case:
        return [replace(message, decrypt=True, data=case["ct"], result=None, forged=True)]
    return _both_ways(replace(message, data=case["pt"]))


def _ccm(source: str, case: dict[str, str]) -> list[Message]:
    # An empty field is written as 00, and the tag follows the ciphertext.
    digits = 2 * int(case["plen"])
    aad = case["adata"][: 2 * int(case["alen"])]
    text, tag = case["ct"][:digits], case["ct"][digits:]
    message = Message(source, case["key"], case["nonce"], False, "", text, aad, tag)
    if case.get("result") == "Fail":
        return [replace(message, decrypt=True, data=text, result=None, forged=True)]
    return _both_ways(replace(message, data=case["payload"][:digits]))


def _xts(source: str, case: dict[str, str]) -> list[Message]:
    if int(case["dataunitlen"]) % 8 != 0:
        return []
    tweak = case.get("i") or int(case["dataunitseqnumber"]).to_bytes(16, "little").hex()
    return _both_ways(Message(source, case["key"], tweak, False, case["pt"], case["ct"]))


def read_messages(vectors: Path, mode: str) -> list[Message]:
    """Read a mode's cases, less GCM's other IVs than 96 bits and XTS's parts of a byte."""
    convert = {"gcm": _gcm, "ccm": _ccm, "xts": _xts}[mode]
    return [
        message
        for file in sorted((vectors / mode.upper()).rglob("*.rsp"))
        for number, case in enumerate(_cases(file), 1)
        for message in convert(f"case {number} of {file.relative_to(vectors)}", case)
    ]
