//! From facts and the owner's habits to a clean-up track.
