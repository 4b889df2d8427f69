"""For hosts that play whole sounds, and cannot pull samples."""

import io
import wave

from . import Mixer

RATE = 44100
_CHUNK_FRAMES = 1024
_LONGEST_SECONDS = 30


def drain(mixer: Mixer) -> bytes:
    """All that a mixer of this rate has yet to play, up to half a minute, as a WAV file."""
    file, chunk = io.BytesIO(), bytearray(4 * _CHUNK_FRAMES)
    with wave.open(file, "wb") as writer:
        writer.setnchannels(2)
        writer.setsampwidth(2)
        writer.setframerate(RATE)
        for _ in range(_LONGEST_SECONDS * RATE // _CHUNK_FRAMES):
            if mixer.is_silent:
                break
            mixer.fill(chunk)
            writer.writeframes(chunk)
    return file.getvalue()
