"""What every other package uses: records, errors, bilingual text and seeded draws."""
