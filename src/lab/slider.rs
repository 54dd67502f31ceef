//! Where a value lies along its slider, from 0 to 1, and back.

use crate::settings::Scale;

/// A value beyond the slider's ends lies at the nearer one.
pub fn travel(scale: &Scale, value: f64) -> f64 {
    let [min, max] = scale.slider;
    let value = value.max(min).min(max);
    if scale.logarithmic { (value / min).ln() / (max / min).ln() } else { (value - min) / (max - min) }
}

/// The value, in whole steps, at `travel` along a logarithmic slider.
pub fn logarithmic_value(scale: &Scale, travel: f64) -> f64 {
    let [min, max] = scale.slider;
    let value = min * ((max / min).ln() * travel).exp();
    ((value / scale.step).round() * scale.step).max(min).min(max)
}
