package model

// UnknownSelector begins the name under which a run adds a method whose selector it does not know.
const UnknownSelector = "unknown_name"
