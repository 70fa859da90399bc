//! The XQF reader.
#![no_main]

use riverrook_records::InputFormat;

libfuzzer_sys::fuzz_target!(|file: &[u8]| riverrook_fuzz::read_and_write_back(file, Some(InputFormat::Xqf)));
