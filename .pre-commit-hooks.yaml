- id: cnrc-sts
  name: Check translations
  description: Look for errors of form and of meaning in a repository's translation files.
  entry: cnrc-sts check
  language: python
  # A changed original concerns every translation, so the whole project is checked. The cache keeps it quick.
  pass_filenames: false
  files: '(?i)(\.(po|xlf|xliff|sdlxliff|mqxliff|tmx|json|arb|xml|strings|stringsdict|xcstrings|ya?ml|properties|ts|resx|resw|ftl|csv|tsv|xlsx)|(^|/)(cnrc-sts|pyproject)\.toml)$'
