"""Runs Pilcrow as a Harbor agent. docs/evaluations.md shows how."""

import json
import shlex
from typing import Annotated

from harbor.agents.agent_auth_resolution import ModelConnectionSpec
from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import BaseInstalledAgent, with_prompt_template
from harbor.agents.installed.node_install import nvm_node_install_snippet
from harbor.agents.options import Cli, InstalledAgentOptions
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext
from pydantic import Field, FilePath

ROOT = "/installed-agent/pilcrow"
PILCROW = f"{ROOT}/node {ROOT}/node_modules/pilcrow/bin/pilcrow.js"
EVENTS = "events.jsonl"
EXIT_AT_LIMIT = 3


class PilcrowOptions(InstalledAgentOptions):
    package: FilePath = Field(description="The tarball that `npm pack` writes.")
    context_mode: Annotated[str | None, Cli("--context-mode")] = None
    context_budget: Annotated[str | None, Cli("--context-budget")] = None
    reasoning_effort: Annotated[str | None, Cli("--thinking")] = None
    max_turns: Annotated[int | None, Cli("--max-turns")] = None
    max_cost: Annotated[float | None, Cli("--max-cost")] = None


class Pilcrow(BaseInstalledAgent):
    capabilities = AgentCapabilities(base_url=True, reasoning_effort=True)
    MODEL_CONNECTION = ModelConnectionSpec(base_url_destination_names={"default": None})
    options_model = PilcrowOptions
    options: PilcrowOptions

    @staticmethod
    def name() -> str:
        return "pilcrow"

    def get_version_command(self) -> str:
        return f"{PILCROW} --version"

    async def install(self, environment: BaseEnvironment) -> None:
        await self.ensure_system_dependencies(environment, ("bash", "curl"))
        await self.exec_as_root(environment, f"mkdir -p -m 777 {ROOT}")
        await self._upload_agent_owned_file(environment, self.options.package, f"{ROOT}/pilcrow.tgz")
        has_node = "command -v npm && node -e 'process.exit(+(parseInt(process.versions.node) < 26))'"
        await self.exec_as_agent(
            environment,
            f"{{ {has_node} || {{ {nvm_node_install_snippet(26)}; }}; }} && "
            f'ln -sf "$(command -v node)" {ROOT}/node && '
            f"npm install --no-audit --no-fund --prefix {ROOT} {ROOT}/pilcrow.tgz",
        )

    @with_prompt_template
    async def run(self, instruction: str, environment: BaseEnvironment, context: AgentContext) -> None:
        connection = self.model_connection
        # The task's container is the isolation boundary, and tasks install packages and change system files.
        flags = ["--mode", "json", "--permissions", "auto", "--no-sandbox", "--no-memory"]
        if base_url := connection.user_supplied_base_url:
            flags += ["--base-url", base_url]
        if self.model_name:
            flags += ["--model", self.model_name]
        # Without the heading, a task that starts with -, / or @ would be a flag, a command or a file.
        arguments = shlex.join([*flags, f"Task:\n{instruction}"])
        logs = self.environment_logs_dir
        # A run that reached its limit is still to be verified.
        await self.exec_as_agent(
            environment,
            f"{PILCROW} {self.build_cli_flags()} {arguments} "
            f"</dev/null >{shlex.quote(str(logs / EVENTS))} || [ $? = {EXIT_AT_LIMIT} ]",
            env={**connection.env, "PILCROW_HOME": str(logs / "pilcrow")},
        )

    def populate_context_post_run(self, context: AgentContext) -> None:
        path = self.logs_dir / EVENTS
        # The text after the last line break is an incomplete event.
        lines = path.read_text(errors="replace").split("\n")[:-1] if path.exists() else []
        events = [json.loads(line) for line in lines]
        # A run that was killed has no result, and then its replies are added up.
        counted = [event for event in events if event["type"] == "result"] or [
            event for event in events if event["type"] == "assistant"
        ]

        def sum_usage(*keys: str) -> float:
            return sum(event["usage"][key] for event in counted for key in keys)

        context.n_input_tokens = int(sum_usage("input", "cacheRead", "cacheWrite"))
        context.n_cache_tokens = int(sum_usage("cacheRead"))
        context.n_output_tokens = int(sum_usage("output"))
        context.cost_usd = sum_usage("cost")
        context.metadata = {"context_changes": sum(event["type"] == "context" for event in events)}
