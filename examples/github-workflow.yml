# Copy this to .github/workflows/pilcrow.yml. The first job works on a task within limits, and the second goes on
# from its session and its changes.
name: Pilcrow

on:
  workflow_dispatch:
    inputs:
      task:
        description: What to do
        required: true

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The URL of Pilcrow's git repository or of a packed tarball, and a provider/id.
  PILCROW_PACKAGE: ${{ vars.PILCROW_PACKAGE }}
  MODEL: ${{ vars.PILCROW_MODEL }}

jobs:
  work:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install Pilcrow
        run: npm install --global --install-links "$PILCROW_PACKAGE"
      - name: Work on the task
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          TASK: ${{ inputs.task }}
        # Commands run in a sandbox. Add an --allow net:HOST for each host that they need.
        # Exit code 3 means that a limit was reached, which the next job makes up for.
        run: |
          pilcrow --model "$MODEL" --name ci --max-turns 40 --max-cost 2 --timeout 20m \
            --allow net:registry.npmjs.org -p -- "$TASK" || [ $? = 3 ]
      - name: Export the session and the changes
        if: ${{ !cancelled() }}
        run: |
          mkdir -p "$RUNNER_TEMP/handover"
          git add --all
          git diff --cached --binary "$GITHUB_SHA" > "$RUNNER_TEMP/handover/changes.patch"
          pilcrow sessions export ci --output "$RUNNER_TEMP/handover/session.jsonl.gz"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: handover
          path: ${{ runner.temp }}/handover
          retention-days: 7

  finish:
    needs: work
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install Pilcrow
        run: npm install --global --install-links "$PILCROW_PACKAGE"
      - uses: actions/download-artifact@v8
        with:
          name: handover
          path: ${{ runner.temp }}/handover
      - name: Continue the session
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          git apply --allow-empty "$RUNNER_TEMP/handover/changes.patch"
          pilcrow --session "$RUNNER_TEMP/handover/session.jsonl.gz" --max-turns 40 --max-cost 2 --timeout 20m \
            --allow net:registry.npmjs.org \
            -p "Finish the task if it is not done, run the tests, and sum up what changed." | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Export the session and the changes
        if: ${{ !cancelled() }}
        run: |
          mkdir -p "$RUNNER_TEMP/result"
          git add --all
          git diff --cached --binary "$GITHUB_SHA" > "$RUNNER_TEMP/result/changes.patch"
          pilcrow sessions export --output "$RUNNER_TEMP/result/session.jsonl.gz"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: result
          path: ${{ runner.temp }}/result
          retention-days: 7
