name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the API is compared with an earlier commit
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            17
            25
          cache: maven
      - uses: actions/cache@v4
        with:
          path: ~/.cache/assay
          key: model-${{ hashFiles('examples/with-model') }}
      - run: JAVA_HOME_17=$JAVA_HOME_17_X64 JAVA_HOME_25=$JAVA_HOME_25_X64 .ci/run

  # .ci/run tests on JDK 25, but compiles, lints and checks the format on 17 alone.
  build-on-25:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./mvnw --batch-mode verify
