//! OAuth, the owner's sign-in and the web app.
