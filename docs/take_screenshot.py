"""Makes docs/consultation.svg, the README's screenshot, from the shipped `infarction` solver."""

import asyncio
from pathlib import Path

from rich.terminal_theme import DIMMED_MONOKAI

import konsilium
from konsilium.tui.app import Konsilium
from konsilium.tui.sitting import Sitting

MADE_UP_PATIENT = {"cardiogenic_shock": False, "age": 74.0, "systolic_bp": 100.0}


async def main() -> None:
    sitting = Sitting.begin(konsilium.load("infarction"), konsilium.english)
    for question, answer in MADE_UP_PATIENT.items():
        sitting = sitting.answered(question, answer)
    app = Konsilium(konsilium.english, sitting)
    app.ansi_theme_dark = DIMMED_MONOKAI
    async with app.run_test(size=(100, 25)) as pilot:
        await pilot.press("down")
        picture = app.export_screenshot(title="konsilium consult infarction", simplify=True)
    Path(__file__).with_name("consultation.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
