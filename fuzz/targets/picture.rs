#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| unlit_fuzz::picture(data));
