#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| unlit_fuzz::counters(text));
