//! A file that comes with a request, read in pieces so that its size does not matter.

use std::io::{self, BufReader, Read};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

/// Each read of a blob is a round trip to the browser, so they are made few and large.
const BYTES_PER_READ: usize = 1 << 20;

/// Gives a reader of the blob's bytes, and their number.
pub fn open(blob: Blob) -> (Box<dyn Read>, u64) {
    let size = blob.size() as u64;
    (Box::new(BufReader::with_capacity(BYTES_PER_READ, BlobReader { blob, position: 0.0 })), size)
}

struct BlobReader {
    blob: Blob,
    position: f64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self
            .blob
            .slice_with_f64_and_f64(self.position, self.position + buffer.len() as f64)
            .and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece))
            .map_err(|_| io::Error::other("it may have changed since it was chosen"))?;
        let bytes = Uint8Array::new(&piece);
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.position += length as f64;
        Ok(length)
    }
}
