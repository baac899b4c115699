package io.spsync.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Sign in as yourself, and keep the session for later runs.",
        footer = {
            "%nExamples:",
            "  spsync login replication.yaml",
            "  spsync login --tenant-id contoso.onmicrosoft.com --client-id GUID"
        })
final class LoginCommand implements Action {
    @Mixin
    SessionArguments arguments = new SessionArguments();

    @Override
    public Exit run(CommandContext context) {
        SessionArguments.Session session = arguments.session(context);
        String account = context.host()
                .authenticator()
                .login(session.cloud(), session.user(), new TerminalPrompter(context.terminal()));
        context.terminal().print("Signed in as " + account + ".");
        return Exit.DONE;
    }
}
