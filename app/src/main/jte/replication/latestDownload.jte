@param io.spsync.app.desktop.screens.UseScreens.Latest latest
@template.replication.heading(standing = latest.standing())
@template.replication.downloadRemarks(remarks = latest.remarks())
