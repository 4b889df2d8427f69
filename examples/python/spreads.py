"""The twenty screenshots, in spreads/."""

from pathlib import Path

import felt320

cards = felt320.Art("last-card")
folder = Path("spreads")
folder.mkdir(exist_ok=True)

for count in range(1, 21):
    picture = felt320.Surface()
    picture.draw(felt320.Art("ui"), "felt")
    for name, corner in zip(cards.names[::2], felt320.spread(count).positions, strict=False):
        picture.draw(cards, name, corner)
    picture.save(folder / f"spread-{count:02}.png")
