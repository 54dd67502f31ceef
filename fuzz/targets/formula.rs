//! Any text as a formula, then as a `numbers` setting and a range: no panic, and every mark lies in the text.

#![no_main]

use lambent::formula::{read, typeset};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, setting) = input.split_once('\0').unwrap_or((input, ""));
    let formula = read(text, setting).or_else(|_| read(text, "auto"));
    let said = formula.as_ref().map_or_else(std::slice::from_ref, |formula| &formula.warnings);
    assert!(said.iter().filter_map(|said| said.span.clone()).all(|span| text.get(span).is_some()));
    let Ok(formula) = formula else { return };

    let (own, _) = formula.values("").unwrap();
    for range in &formula.default_ranges {
        formula.range(range, &own).expect("a default range is a range");
    }
    let _ = (formula.values(setting), formula.range(setting, &own), typeset(text, "auto", &own));

    // What the sliders write must read back as the same numbers.
    let moved: Vec<f64> = own.iter().map(|_| -0.25).collect();
    assert_eq!(formula.values(&formula.numbers_text(&moved)).unwrap().0, moved);
});
