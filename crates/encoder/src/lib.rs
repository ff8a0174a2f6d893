//! The sentence encoder: text to a vector, on the CPU and in this process.
//!
//! Texts that mean much the same get vectors that lie close together, in any of some fifty languages. The model is
//! [`REPOSITORY`] (Apache 2.0), whose [`FILES`] the owner installs. A vector can be turned back into much of its
//! text, so it must never be stored or logged.

mod bert;
mod weights;

use std::fmt::Display;
use std::path::Path;

use mailtag_model::{Error, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokenizers::{EncodeOptions, Tokenizer};

use self::weights::Weights;

/// The model's name on the model hub.
pub const REPOSITORY: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// The commit of it that the classifiers were trained on.
pub const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
/// All that [`Encoder::open`] reads.
pub const FILES: [ModelFile; 2] = [TOKENIZER, WEIGHTS];

const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    bytes: 9_081_518,
    sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
};
const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 470_641_600,
    sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
};

/// The time that a text takes grows with its tokens, so the rest is left unread.
const MAX_TOKENS: usize = 96;

/// One file of the model, as it is at [`REVISION`].
#[derive(Clone, Copy, Debug)]
pub struct ModelFile {
    /// Its name on the hub and on disk.
    pub name: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Its hash, in hexadecimal.
    pub sha256: &'static str,
}

/// Whether `folder` holds every file of the model, whole or not.
pub fn is_installed(folder: &Path) -> bool {
    FILES.iter().all(|file| folder.join(file.name).is_file())
}

/// The loaded model. Dropping it frees its memory and ends its threads.
pub struct Encoder {
    tokenizer: Tokenizer,
    weights: Weights,
    pool: ThreadPool,
}

impl Encoder {
    /// Loads the model in `folder`. It works on `threads` of its own, each of which first calls `on_start`.
    pub fn open(folder: &Path, threads: usize, on_start: fn()) -> Result<Self> {
        let broken = |file: ModelFile, cause: &dyn Display| {
            Error::unavailable(format!("Can't load {}: {cause}.", folder.join(file.name).display()))
                .remedy("Run `mailtag model install` again.")
        };
        let weights = Weights::map(&folder.join(WEIGHTS.name)).map_err(|cause| broken(WEIGHTS, &cause))?;
        let tokenizer =
            tokenizers::from_file(folder.join(TOKENIZER.name)).map_err(|cause| broken(TOKENIZER, &cause))?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(move |_| on_start()).build();
        let pool = pool.map_err(|cause| Error::unavailable(format!("The encoder can't start: {cause}.")))?;
        Ok(Self { tokenizer, weights, pool })
    }

    /// The vector of each text's opening. It doesn't depend on the other texts.
    pub fn encode(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let tokens: Vec<Vec<u32>> = texts.iter().map(|text| self.tokens(text)).collect::<Result<_>>()?;
        Ok(self.pool.install(|| tokens.par_iter().map(|tokens| bert::encode(&self.weights, tokens)).collect()))
    }

    fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let encodings = self.tokenizer.encode(text, &EncodeOptions::default()).wait();
        let encodings = encodings.map_err(|_| Error::unavailable("The encoder can't split a text into tokens."))?;
        let mut tokens: Vec<u32> = encodings.iter().flat_map(|one| one.ids()).copied().collect();
        // The last token, which marks the end, stays.
        let last = tokens.len().saturating_sub(1);
        tokens.drain(last.min(MAX_TOKENS - 1)..last);
        Ok(tokens)
    }
}
