"""What lines say of one another: headings, quotations, wrapping and second thoughts."""
