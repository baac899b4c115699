package io.spsync.app.cli;

import io.spsync.app.init.PowerShellCompletion;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print a script that makes Tab complete commands and options.",
        footer = {
            "%nExamples:",
            "  spsync completion powershell | Out-String | Invoke-Expression",
            "  spsync completion bash > ~/.spsync-completion"
        })
final class CompletionCommand implements Action {
    enum Shell {
        BASH,
        ZSH,
        POWERSHELL
    }

    @Parameters(paramLabel = "SHELL", description = "bash, zsh or powershell.")
    Shell shell = Shell.BASH;

    @Override
    public Exit run(CommandContext context) {
        CommandLine all = new Cli(context.terminal(), context.environment()).commandLine();
        String script = shell == Shell.POWERSHELL ? PowerShellCompletion.script(all) : AutoComplete.bash("spsync", all);
        // Not line by line: bash cannot read Windows line ends.
        context.terminal().out().print(script);
        context.terminal().out().flush();
        return Exit.DONE;
    }
}
