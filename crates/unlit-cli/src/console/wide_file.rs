//! A regular file that all threads read together.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use rayon::prelude::*;

/// What one thread copies at a time.
const PIECE: usize = 256 << 10;

/// For a batch of small boards, copying the text out of the system's cache takes as long as solving it.
pub struct WideFile(File);

impl WideFile {
    /// The file behind `source`, with the same position, if it is a regular one.
    pub fn of(source: impl AsFd) -> Option<Self> {
        let file = File::from(source.as_fd().try_clone_to_owned().ok()?);
        file.metadata().ok()?.is_file().then_some(Self(file))
    }
}

impl Read for WideFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Self(file) = self;
        if bytes.len() < 4 * PIECE {
            return file.read(bytes);
        }
        let start = file.stream_position()?;
        let read = |(index, piece)| file.read_at(piece, start + (index * PIECE) as u64);
        let counts: Vec<_> = bytes.par_chunks_mut(PIECE).enumerate().map(read).collect::<io::Result<_>>()?;
        // Whatever follows a short piece is not joined to it.
        let whole = counts.iter().take_while(|&&count| count == PIECE).count();
        let count = whole * PIECE + counts.get(whole).unwrap_or(&0);
        file.seek(SeekFrom::Start(start + count as u64))?;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_on_from_the_position_to_the_end() {
        let program = std::env::current_exe().unwrap();
        let (expected, mut file) = (std::fs::read(&program).unwrap(), File::open(program).unwrap());
        file.seek(SeekFrom::Start(7)).unwrap();
        let (mut file, mut buffer, mut bytes) =
            (WideFile::of(file).unwrap(), vec![0; 4 * PIECE + 5], Vec::<u8>::new());
        while let count @ 1.. = file.read(&mut buffer).unwrap() {
            bytes.extend(&buffer[..count]);
        }
        assert!(expected.len() > 5 * PIECE && bytes == expected[7..]);
    }
}
