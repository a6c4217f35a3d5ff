"""From one stretch of a signal to its periodogram and eleven features, none of which depends on gain."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import ndimage, signal, stats

from konsilium import Floats

OUTLIER_NEIGHBOURS = 7
OUTLIER_DEVIATIONS = 3
FILTER_ORDER = 4
PADDING = 8
FLOOR = 1e-8
"""Of the peak's power, so that an empty part of the spectrum has a finite level."""


class Features(NamedTuple):
    peak_frequency: float
    centroid: float
    spread: float
    edge_frequency: float
    entropy: float
    second_harmonic: float
    third_harmonic: float
    slope: float
    roughness: float
    decorrelation_time: float
    periodicity: float


@dataclass(frozen=True)
class Spectrum:
    frequencies: Floats
    level: Floats
    """The periodogram in decibels from its peak."""
    smooth: Floats
    features: Features


def analyse(samples: Floats, rate: float, band: tuple[float, float], window: str) -> Spectrum:
    wave = clean(samples, rate, band[1])
    frequencies, power = signal.periodogram(wave, rate, window, nfft=PADDING * len(wave))
    inside = (frequencies >= band[0]) & (frequencies <= band[1])
    frequencies, power = frequencies[inside], power[inside]
    shares = power / power.sum()
    level = _decibels(power / power.max())
    octaves = np.log2(frequencies)
    smooth = np.polyval(np.polyfit(octaves, level, 2), octaves)
    peak = frequencies[power.argmax()]
    centroid = shares @ frequencies

    def around(multiple: int) -> float:
        return float(shares[np.abs(frequencies - multiple * peak) < peak / 2].sum())

    correlation = autocorrelation(wave)
    period = rate / peak
    # Beyond three quarters of the stretch, too few samples overlap to tell a repeat from chance.
    repeats = correlation[round(0.75 * period) : min(round(1.25 * period), 3 * len(wave) // 4) + 1]
    features = Features(
        peak_frequency=peak,
        centroid=centroid,
        spread=np.sqrt(shares @ (frequencies - centroid) ** 2),
        edge_frequency=frequencies[np.searchsorted(shares.cumsum(), 0.95)],
        entropy=stats.entropy(shares) / np.log(len(shares)),
        second_harmonic=float(_decibels(around(2) / around(1))),
        third_harmonic=float(_decibels(around(3) / around(1))),
        slope=np.polyfit(octaves, smooth, 1)[0],
        roughness=(level - smooth).std(),
        decorrelation_time=float(np.argmax(correlation <= 0) / rate),
        periodicity=repeats.max() if repeats.size else 0.0,
    )
    return Spectrum(frequencies, level, smooth, features)


def clean(samples: Floats, rate: float, highest: float) -> Floats:
    """Without spikes, the linear trend, and what lies well above the highest frequency of interest."""
    local = ndimage.median_filter(samples, OUTLIER_NEIGHBOURS, mode="mirror")
    departure = np.abs(samples - local)
    spread = stats.median_abs_deviation(samples, scale="normal")
    wave: Floats = signal.detrend(np.where(departure > OUTLIER_DEVIATIONS * spread, local, samples))
    if 2 * highest < rate / 2:
        wave = signal.sosfiltfilt(signal.butter(FILTER_ORDER, 2 * highest, fs=rate, output="sos"), wave)
    wave -= wave.mean()
    return wave


def autocorrelation(wave: Floats) -> Floats:
    """For each lag from 0, the correlation of the two parts that overlap: 1 for an exact repeat."""
    products = signal.correlate(wave, wave)[len(wave) - 1 :]
    head, tail = np.cumsum(wave**2)[::-1], np.cumsum(wave[::-1] ** 2)[::-1]
    normalised: Floats = np.clip(products / np.sqrt(np.maximum(head * tail, 1e-300)), -1, 1)
    return normalised


def _decibels(ratio: Floats | float) -> Floats:
    return np.asarray(10 * np.log10(np.maximum(ratio, FLOOR)))
