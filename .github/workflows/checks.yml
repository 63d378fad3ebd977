name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [22, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Install PostgreSQL and the emoji font
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq postgresql fonts-noto-color-emoji
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm run test:postgres
      - run: npm run test:browser
        env:
          # The runner's image comes with Chrome.
          CHROMIUM_PATH: /usr/bin/google-chrome
      - run: npm run soak -- --short
      - run: npm run test:package
