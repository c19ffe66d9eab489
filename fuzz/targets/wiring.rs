#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| unlit_fuzz::option("wiring", text));
