; Inno Setup 6. build.py passes the Version. It installs for one user, with no administrator.
[Setup]
AppId=Shipyard
AppName=Shipyard
AppVersion={#Version}
DefaultDirName={autopf}\Shipyard
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=Shipyard-{#Version}-setup
SetupIconFile=build\icons\shipyard.ico
UninstallDisplayIcon={app}\shipyard.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An upgrade must not keep the libraries of the version before.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\Shipyard\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Shipyard"; Filename: "{app}\shipyard.exe"
Name: "{autodesktop}\Shipyard"; Filename: "{app}\shipyard.exe"; Tasks: desktopicon

[Registry]
; Offered under Open With, without taking .toml files from another program.
Root: HKA; Subkey: "Software\Classes\.toml\OpenWithProgids"; ValueType: string; ValueName: "Shipyard.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Shipyard.File"; ValueType: string; ValueData: "Shipyard ship or battle"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Shipyard.File\DefaultIcon"; ValueType: string; ValueData: "{app}\shipyard.exe,0"
Root: HKA; Subkey: "Software\Classes\Shipyard.File\shell\open\command"; ValueType: string; ValueData: """{app}\shipyard.exe"" ""%1"""

[Run]
Filename: "{app}\shipyard.exe"; Description: "{cm:LaunchProgram,Shipyard}"; Flags: nowait postinstall skipifsilent
