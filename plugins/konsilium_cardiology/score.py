"""The SCORE equation (Conroy et al., Eur Heart J 2003;24:987), and a risk grown along it."""

import math
from dataclasses import dataclass, replace

YOUNGEST, OLDEST = 40, 65

# Coronary death first, then other cardiovascular death.
_WEIGHTS = ((0.71, 0.24, 0.018), (0.63, 0.02, 0.022))
_WEIBULL = {
    ("low", "male"): ((-22.1, 4.71), (-26.7, 5.64)),
    ("low", "female"): ((-29.8, 6.36), (-31.0, 6.62)),
    ("high", "male"): ((-21.0, 4.62), (-25.7, 5.47)),
    ("high", "female"): ((-28.7, 6.23), (-30.0, 6.42)),
}
# An extrapolation must not round to 100%.
_ALMOST_CERTAIN = 0.999


@dataclass(frozen=True)
class Profile:
    age: float
    sex: str
    smoker: bool
    systolic_bp: float
    total_cholesterol: float
    """In mmol/L."""
    region: str

    def after(self, years: float) -> "Profile":
        return replace(self, age=self.age + years)


def score(profile: Profile) -> float:
    """The ten-year risk of cardiovascular death."""
    factors = (profile.smoker, profile.total_cholesterol - 6, profile.systolic_bp - 120)
    risk = 0.0
    for weights, (alpha, shape) in zip(_WEIGHTS, _WEIBULL[profile.region, profile.sex], strict=True):
        exposure = (profile.age - 10) ** shape - (profile.age - 20) ** shape
        log_ratio = sum(weight * factor for weight, factor in zip(weights, factors, strict=True))
        risk -= math.expm1(-exposure * math.exp(alpha + log_ratio))
    return risk


def forecast(today: float, profile: Profile, years: float, scenario: Profile | None = None) -> float:
    """Today's risk, with its hazard grown by SCORE's ratio between the two ages.

    A scenario scales only the hazard added from today on, since a disease already present does not go away.
    """
    later = score(profile.after(years))
    growth = later / score(profile) - 1
    if scenario:
        growth *= score(scenario.after(years)) / later
    hazard = -math.log1p(-min(today, _ALMOST_CERTAIN))
    return max(today, min(-math.expm1(-hazard * (1 + growth)), _ALMOST_CERTAIN))
