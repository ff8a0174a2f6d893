//! The model's tensors, mapped from their file, so that only the pages in use take memory.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use memmap2::Mmap;
use safetensors::SafeTensors;
use safetensors::tensor::Metadata;

use crate::WEIGHTS;

/// A safetensors file starts with the length of its header, in this many bytes.
const LENGTH_BYTES: usize = 8;

pub struct Weights {
    file: Mmap,
    data_start: usize,
    tensors: Metadata,
}

impl Weights {
    pub fn map(path: &Path) -> Result<Self, Box<dyn Error>> {
        let file = File::open(path)?;
        if file.metadata()?.len() != WEIGHTS.bytes {
            return Err("it has the wrong size".into());
        }
        // SAFETY: the file must not change while it is mapped. MailTag only ever renames another over it, or unlinks it.
        #[expect(unsafe_code)]
        let file = unsafe { Mmap::map(&file) }?;
        let (header_bytes, tensors) = SafeTensors::read_metadata(&file)?;
        Ok(Self { file, data_start: LENGTH_BYTES + header_bytes, tensors })
    }

    /// The values of the tensor `name`, row by row.
    pub fn get(&self, name: &str) -> &[f32] {
        let (start, end) = self.tensors.info(name).expect("the file was checked when it was installed").data_offsets;
        bytemuck::cast_slice(&self.file[self.data_start..][start..end])
    }
}
