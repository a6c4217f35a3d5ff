import numpy as np
import pytest
from pydantic import ValidationError

from konsilium import AnswerError, english
from konsilium_organ_grading.extractor import SpectrumExtractor
from konsilium_organ_grading.spectrum import Features

RATE = 200
TIMES = np.arange(10 * RATE) / RATE
OPTIONS = {"rate": RATE, "seconds": 10, "band": (0.5, 20)}


def tone(frequency):
    return np.sin(2 * np.pi * frequency * TIMES)


PULSE = (2000 + 300 * (tone(2) + 0.5 * tone(4) + 0.1 * tone(6))).round(2)
WORDS = [f"{sample:.2f}" for sample in PULSE]


def features(samples, **options):
    return SpectrumExtractor(**OPTIONS | options).analyse(" ".join(map(str, samples))).features


@pytest.fixture
def extract(tmp_path):
    def read(content):
        file = tmp_path / "recording.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return SpectrumExtractor(**OPTIONS).extract(file, english)

    return read


@pytest.mark.parametrize("window", ["hann", "hamming", "blackman", "bartlett", "boxcar"])
def test_three_harmonics(window):
    found = features(PULSE, window=window)
    frequencies, shares = np.array([2, 4, 6]), np.array([1, 0.25, 0.01]) / 1.26
    centroid = shares @ frequencies
    assert found.peak_frequency == pytest.approx(2, abs=0.02)
    assert found.centroid == pytest.approx(centroid, abs=0.03)
    assert found.spread == pytest.approx(np.sqrt(shares @ (frequencies - centroid) ** 2), abs=0.06)
    assert found.edge_frequency == pytest.approx(4, abs=0.1)
    assert found.second_harmonic == pytest.approx(20 * np.log10(0.5), abs=0.2)
    assert found.third_harmonic == pytest.approx(-20, abs=0.5)
    assert found.periodicity > 0.99


def test_a_tone_decorrelates_in_a_quarter_period():
    found = features(tone(2.5))
    assert found.decorrelation_time == pytest.approx(0.1, abs=1.01 / RATE)
    assert found.entropy < 0.5 and found.second_harmonic < -50


def test_white_and_brown_noise():
    noise = np.random.default_rng(0).normal(size=200 * RATE)
    white, brown = features(noise), features(noise.cumsum())
    assert white.centroid == pytest.approx(10.25, abs=0.4)
    assert white.spread == pytest.approx(19.5 / 12**0.5, abs=0.3)
    assert white.entropy > 0.9 and white.periodicity < 0.2
    # An exponentially distributed power has a standard deviation of 5.57 dB.
    assert white.roughness == pytest.approx(5.57, abs=0.4)
    assert (white.slope, brown.slope) == pytest.approx((0, -6), abs=0.5)


def test_gain_trend_spikes_hum_and_length_change_nothing():
    plain = PULSE + np.random.default_rng(0).normal(0, 20, len(PULSE))
    spiked = plain.copy()
    spiked[[300, 1200]] = 60000
    for spoilt in (plain * -1e-6, plain + 80 * TIMES, plain + 40 * tone(90), np.tile(plain, 3)[:-50]):
        assert features(spoilt) == pytest.approx(features(plain), rel=0.01)
    assert features(spiked) == pytest.approx(features(plain), rel=0.05)


SAVED = {
    "tabs": "\t".join(WORDS) + "\t",
    "commas": ",".join(WORDS),
    "commas and spaces": ", ".join(WORDS),
    "labelled line": ",".join(["ppg", *WORDS]),
    "column": "\n".join(WORDS),
    "Excel": "\ufeffPleth\r\n" + "\r\n".join(WORDS) + "\r\n\r\n",
    "Russian Excel": "Сигнал\r\n" + "\r\n".join(WORDS).replace(".", ","),
    "quoted decimal commas": "\n".join(f'"{word}"' for word in WORDS).replace(".", ","),
    "semicolons": ";".join(WORDS).replace(".", ","),
    "spaces and decimal commas": " ".join(WORDS).replace(".", ","),
    "seconds": "time,ppg\n" + "\n".join(f"{time},{word}" for time, word in zip(TIMES, WORDS, strict=True)),
    "milliseconds": "\n".join(f"{5 * index}\t{word}" for index, word in enumerate(WORDS)),
    "pandas": ",0\n" + "\n".join(f"{index},{word}" for index, word in enumerate(WORDS)),
    "pandas series": "0\n" + "\n".join(WORDS),
    "title and units": "Subject 5\n\nppg\nmV\n" + "\n".join(WORDS),
    "NumPy": "# a pulse\n# 200 Hz\n" + "\n".join(f"{sample:.18e}" for sample in PULSE),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_features(extract, way):
    # The heading 0 cannot be told from a sample, and is removed as an outlier.
    assert extract(SAVED[way]).values == pytest.approx(features(PULSE), rel=0.03 if "series" in way else 1e-9)


REFUSED = {
    "too short: 0 samples": "",
    "too short: 1999 samples of the 2000": "\n".join(WORDS[1:]),
    "flat between 0 and 10 s": "0\n" * 2000,
    "flat between 0 and": "\n".join(map(str, range(2000))),
    "flat between 10 and 20 s": "\n".join(WORDS + ["4095"] * 900 + WORDS[900:]),
    "sample 3 is 'NaN'": "\n".join([*WORDS[:2], "NaN", *WORDS]),
    "sample 3 is ''": ",".join([*WORDS[:2], "", *WORDS]),
    "sample 3 is '#N/A'": "\n".join([*WORDS[:2], "#N/A", *WORDS]),
    "decimals or thousands": "ppg\n" + "\n".join(f"{sample - 1000:,.0f}" for sample in PULSE),
    "it has several": "\n".join(",".join([channel, *WORDS]) for channel in ("red", "infrared")),
    "sample 1 is '1e999'": "\n".join(["1e999", *WORDS]),
    "several columns": "\n".join(f"{word};{word}" for word in WORDS),
    "decimal commas": "\n".join(WORDS).replace(".", ","),
    "not 200 samples a second": "\n".join(f"{index / 125},{word}" for index, word in enumerate(WORDS)),
    "not UTF-8": "\n".join(WORDS).encode("utf-16"),
    "not a list of numbers": "1" * 200_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unusable_recording_gets_its_reason(extract, message):
    with pytest.raises(AnswerError, match=f"recording.txt: .*{message}"):
        extract(REFUSED[message])


def test_the_periodogram_peaks_at_the_tone(extract):
    extraction = extract(SAVED["column"])
    curve = extraction.sections[0].blocks[0].curves[0]
    assert (curve.x[np.argmax(curve.y)], max(curve.y)) == pytest.approx((2, 0), abs=0.02)
    assert len(extraction.values) == len(Features._fields) == 11


@pytest.mark.parametrize("options", [{"band": (1, 150)}, {"band": (0, 20)}, {"seconds": 0.1}])
def test_a_band_that_cannot_be_resolved_is_refused(options):
    with pytest.raises(ValidationError, match="must"):
        SpectrumExtractor(**OPTIONS | options)
