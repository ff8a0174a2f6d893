//! Gmail and Outlook, through the built programs.
