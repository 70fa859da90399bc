//! Detection of format and encoding, and the reader of PGN, move lists, WXF text, FEN and EPD.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| riverrook_fuzz::read_and_write_back(file, None));
