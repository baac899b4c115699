package io.spsync.app.cli;

import io.spsync.signin.Resource;
import io.spsync.signin.SignIn;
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
        String account = new SignIn(session.cloud(), context.sessions())
                .login(session.user(), Resource.graph(session.cloud()), new TerminalPrompter(context.terminal()));
        context.terminal().print("Signed in as " + account + ".");
        return Exit.DONE;
    }
}
