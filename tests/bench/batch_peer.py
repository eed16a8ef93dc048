"""LCN of a folder of JPEGs to PNG with OpenCV on two threads: the peer of `normscope apply`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np

MEAN = np.full((1, 3), 1 / 3, np.float32)


def convert(path: Path) -> None:
    x = cv2.imread(str(path)).astype(np.float32)
    v = cv2.subtract(x, cv2.merge([cv2.GaussianBlur(cv2.transform(x, MEAN), (9, 9), 2)] * 3))
    s = cv2.sqrt(cv2.GaussianBlur(cv2.transform(cv2.multiply(v, v), MEAN), (9, 9), 2))
    y = cv2.divide(v, cv2.merge([cv2.max(s, max(cv2.mean(s)[0], 1e-4))] * 3))
    picture = cv2.normalize(y, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    cv2.imwrite(str(Path(sys.argv[2], path.stem + ".png")), picture)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    Path(sys.argv[2]).mkdir(exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(convert, Path(sys.argv[1]).iterdir()))
