import os
import subprocess
import sys
import zipfile

import pandas as pd

from causalvec.locations import PIPELINE


def test_the_wheel_carries_the_workflow_and_the_models_and_runs_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, PIPELINE]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "a.txt").write_text("Frost causes cracks.")

    def installed(*arguments):
        command, environment = [sys.executable, "-m", "causalvec", *arguments], os.environ
        return subprocess.check_output(
            command, cwd=tmp_path, env=environment | {"PYTHONPATH": str(tmp_path / "site")}, text=True
        )

    assert "tsunami" in installed("effects", "earthquake")
    installed("run", "a.txt", "--", "documents")
    assert pd.read_parquet(tmp_path / "results" / "documents")["text"].tolist() == ["Frost causes cracks."]
    assert (tmp_path / "site" / "causalvec" / "report" / "page.js").exists()
