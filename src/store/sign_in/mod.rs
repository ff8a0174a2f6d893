//! OAuth clients, codes and tokens, and the owner's sessions.
