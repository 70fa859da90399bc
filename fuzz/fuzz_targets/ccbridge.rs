//! The readers of CBR and CBL. A library is mostly empty, so one is also built around the input.
#![no_main]

use riverrook_fuzz::read_and_write_back;
use riverrook_records::InputFormat;

const SLOTS: usize = 4;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    read_and_write_back(file, Some(InputFormat::Ccbridge));

    // The input's last bytes are the numbers of the index, and the rest is each record.
    let Some((record, index)) = file.split_last_chunk::<{ SLOTS * 16 }>() else { return };
    let mut library = b"CCBridgeLibrary\0".to_vec();
    library.resize(66_624, 0);
    library[60] = SLOTS as u8;
    for slot in index.chunks(16) {
        library.extend(slot.iter().chain(&[0; 260]));
    }
    for _ in 0..SLOTS {
        library.extend(record);
        library.resize(library.len() + record.len().next_multiple_of(4096) - record.len(), 0);
    }
    read_and_write_back(&library, None);
});
