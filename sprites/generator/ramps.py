"""Five-colour ramps from dark to light, in the letters of palette.py."""

from palette import BY_LETTER

Ramp = tuple[str, ...]

RAMPS = {
    # Materials.
    "pearl": "sSfww",
    "steel": "dsmfw",
    "iron": "ndsSm",
    "ivory": "htecw",
    "wood": "HHhte",
    "rust": "HHuot",
    "copper": "HuaGY",
    "gold": "uayGY",
    "orange": "vuoyY",
    "red": "vxroG",
    "blood": "nvxrR",
    "ice": "CzBiw",
    "blue": "NCbzB",
    "green": "2pglL",
    "lime": "pglLY",
    "teal": "14TAi",
    "violet": "jVOfw",
    "shadow": "jUVOP",
    "pink": "UqRPw",
    "fur": "HHhtt",
    "hide": "Hhtee",
    "ruby": "vxrRP",
    "stone": "knndd",
    # Lights.
    "fire": "royYw",
    "sun": "yGYcw",
    "spark": "bzBiw",
    "aqua": "TAAiw",
    "sap": "glLYw",
    "hex": "VOPww",
    "blush": "qRPcw",
    # Skies.
    "drifter": "knddS",
    "solar": "nHhuG",
    "frost": "DNCbi",
    "verdant": "0135L",
    "ember": "knvxo",
    "void": "knjUO",
    "storm": "kDNCB",
    "forge": "knHht",
    "prism": "njUVP",
}


def ramp(name: str) -> Ramp:
    """A named ramp, or five of the one colour that a letter stands for."""
    return tuple(BY_LETTER[letter].name for letter in RAMPS.get(name, name * 5))
