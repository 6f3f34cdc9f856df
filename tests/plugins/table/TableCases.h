#pragma once

// Rows for data-driven tests. They stand apart from the test class because moc cannot read raw strings.
namespace simwright::testing {

/// content, samples, warning, options
void addForms();
/// content, message, options
void addRefusals();
/// content, and the ending of its samples
void addLongTables();

} // namespace simwright::testing
