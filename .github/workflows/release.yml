# While changesets are pending, this keeps a pull request that versions them. Merging it tags each new version
# and attaches its tarball to a GitHub release, and the wheels to that of @x/cli. Nothing goes to a registry.
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    outputs:
      cli-tag: ${{ steps.attach.outputs.cli-tag }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Tags tell which versions are out.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: bash .ci/run test release
      - run: npm run tarballs
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npm run version-packages
          publish: npm run changeset -- tag
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Attach the tarballs
        id: attach
        if: steps.changesets.outputs.published == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          RELEASED: ${{ steps.changesets.outputs.publishedPackages }}
        run: |
          jq -r '.[] | "\(.name) \(.version)"' <<<"$RELEASED" | while read -r name version; do
            gh release upload "$name@$version" "tarballs/x-${name#@x/}-$version.tgz" --clobber
            if [ "$name" = @x/cli ]; then echo "cli-tag=$name@$version" >>"$GITHUB_OUTPUT"; fi
          done

  wheel:
    needs: release
    if: needs.release.outputs.cli-tag != ''
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.9" }
          - { os: ubuntu-24.04-arm, python: "3.13" }
          - { os: macos-15, python: "3.13" }
          - { os: macos-15-intel, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      # The wheel holds this Node.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          check-latest: true
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: npm run test:release -- wheel.release
      - run: npm run wheel -- --out dist
      - name: Attach the wheel
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ needs.release.outputs.cli-tag }}
        run: gh release upload "$TAG" dist/*.whl --clobber
